"""A page: a prolog, a messy head, and a body. One character stands for one byte."""

from ..casefile import Part
from ..cases.pages import PROBE
from .declarations import meta, xml_declaration
from .dice import Dice

UTF8_BOM = "\xef\xbb\xbf"
DOCTYPES = [
    "",
    "<!doctype html>",
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    '<!DOCTYPE html SYSTEM "a>b">',
]

# In the tables below, `@` stands for a meta.
HEAD_CONTENT = [
    *["<title>A page</title>", "<title>a < b &amp; c</title >", "<link rel=help href=help>"],
    *["<base target=_top>", '<meta name="viewport" content="width=device-width">', "<meta>"],
    *['<meta name="description" content="all about charset=utf-8">', '<link charset="utf-8">'],
    *["<style>p > a { color: red }</style>", '<script charset="utf-8">var a = 1 < 2;</script>'],
    *["<!-- note -->", "<!---->", "<!-->", "<!--->", "<!-- a --!>", "<!-- a -- b --->", "<?php ?>"],
    *["<noscript><link rel=help></noscript>", "<noscript></noscript>", "<html lang=en>", "<head>"],
    *["<script>'<!--'</script>", "<script><!--<script>--></script>", "<title><!--</title>"],
    *["<script><!--\n'<script></script>'\n//--></script>", "<script>//a<b c='\n</script x>"],
    *["<!DOCTYPE html>", "</>", "</ x>", "&#32;", "&Tab;", "&NewLine;", "\0", "\f", "\r"],
]
MAY_END_HEAD = [
    *["text", "Warning: on line 3", "&nbsp;", "&#65;", "&", "<", "< ", "\v", UTF8_BOM],
    *["</head>", "</head>", "</head><body>", "<body>", "</body>", "</html>", "</br>", "</p>"],
    *["</div>", "</template>", "</noscript>", "</title>", "</meta>", "</script>", "</link>"],
    *["<div>", "<div></div>", "<p>", "<br>", "<img alt=x>", "<x-y></x-y>", "<center>", "<a>"],
    *["<object></object>", "<object><param></object>", "<bgsound>", "<basefont>", "<table>"],
    *["<noscript><img></noscript>", "<noscript>text</noscript>", "<noframes></noframes>"],
    *["<template></template>", "<template><div></div></template>", "<iframe></iframe>"],
    *["<input type=hidden>", "<input>", "<frameset>", "<frameset><frame></frameset>"],
    *["<svg></svg>", "<svg/>", "<svg><path/></svg>", "<math><mi>x</mi></math>", "<select>"],
]
DECOYS = [
    *["<!-- @ -->", "<!-- > @ -->", "<!--[if IE]>@<![endif]-->", "<!--[if !IE]><!-->@<!-- -->"],
    *["<! @>", "<?php @ ?>", "<![CDATA[ > @ ]]>", "<link title='> @'>", "</x title='> @'>"],
    *["<link @", "<script><!-- @ --></script>", "<script><!--<script></script>@</script>"],
    *["<script><!--</script>@", "<script></scripts>@</script>", "<script/>@</script>"],
    *["<title/>@</title>", "<style></ style>@</style>", "<frameset>@</frameset>"],
]
HTML_CONTAINERS = """script style title textarea noscript noscript noframes noembed iframe xmp
    template template object select table div p a""".split()
FOREIGN_CHILDREN = {
    "svg": "title style script desc foreignObject g svg a font".split(),
    "math": ["mi", "mtext", "mrow", "style", "annotation-xml", "annotation-xml encoding=text/html"],
}
# What goes before the filling, the filling, and what goes after it.
PADDINGS = [
    *[("<!--", "x", "-->"), ("<!--", "- ", " -->"), ("", " ", ""), ("", "\n", "")],
    *[("<script>", "a<b;\n", "</script>"), ("<style>", "p{}\n", "</style>")],
    *[("<title>", "word ", "</title>"), ('<meta name="keywords" content="', "word,", '">')],
    *[("", "<link rel=help>\n", ""), ("", "word ", ""), ("<p>", "word\n", "</p>")],
]


def document(dice: Dice, starts_with_doctype: bool) -> list[Part]:
    newline = dice.usually("\n", "\r\n")
    start = "<!DOCTYPE html>" if starts_with_doctype else prolog(dice)
    start += dice.usually("<html>", "", '<HTML lang="en">') + dice.usually("\n", "")
    start += dice.usually("<head>", "", "<HEAD>")
    pieces = [piece(dice) for _ in range(dice.randint(0, 4))]
    # Padding puts the next piece near a limit, and that piece is mostly a meta.
    padded = dice.randint(0, len(pieces))
    pieces.insert(padded, meta(dice) if dice.chance(0.75) else piece(dice))
    if dice.chance(0.5):
        pieces.append(meta(dice))
    pieces = [text + dice.choice(["", "\n", "\n  "]) for text in pieces]
    before = start + "".join(pieces[:padded])
    after = "".join(pieces[padded:]) + dice.usually("</head><body>", "")
    # Detectors differ on plain text beside a stray mark or a control character.
    is_ascii = dice.chance(0.3) and not any(odd in before + after for odd in (UTF8_BOM, "\0", "\v"))
    after += "<p>Plain text.</p>" if is_ascii else PROBE.decode("latin-1")
    if dice.chance(0.15):
        after += meta(dice)

    def encode(text: str) -> bytes:
        return text.replace("\n", newline).encode("latin-1")

    opening, filling, closing = map(encode, dice.choice(PADDINGS))
    head = encode(before) + opening
    room = target_offset(dice) - len(head) - len(closing)
    if room < 0:
        return [encode(before + after)]
    repeat, rest = divmod(room, len(filling))
    return [head, (filling, repeat), b" " * rest + closing + encode(after)]


def target_offset(dice: Dice) -> int:
    """Where the padding ends; 0 for none."""
    limit = dice.choices([0, 512, 1024, 2048, dice.randint(200, 9000)], [30, 10, 30, 15, 15])[0]
    return limit + dice.choice([dice.randint(-2, 2), dice.randint(-90, 40)])


def prolog(dice: Dice) -> str:
    text = dice.usually("", UTF8_BOM, "\n", "\n\n", " ", "<!-- saved -->\n", odd=0.1)
    if dice.chance(0.22):
        text += xml_declaration(dice) + dice.usually("\n", "")
    return text + dice.usually("<!DOCTYPE html>", *DOCTYPES, odd=0.4) + dice.usually("\n", "")


def piece(dice: Dice) -> str:
    kind = dice.random()
    if kind < 0.35:
        return dice.choice(HEAD_CONTENT)
    if kind < 0.6:
        return dice.choice(MAY_END_HEAD)
    if kind < 0.7:
        return dice.choice(DECOYS).replace("@", meta(dice))
    if kind < 0.9:
        return element(dice, depth=0)
    return meta(dice)


def element(dice: Dice, depth: int, root: str | None = None) -> str:
    """An element, not always closed, around a meta or more elements."""
    if root and dice.chance(0.75):
        tag = dice.choice(FOREIGN_CHILDREN[root])
    elif dice.chance(0.3):
        tag = root = dice.choice(["svg", "svg", "math"])
    else:
        tag = dice.usually(dice.choice(HTML_CONTAINERS), "plaintext", "frameset", odd=0.03)
    if depth < 3 and dice.chance(0.8 if tag == root else 0.25):
        inside = element(dice, depth + 1, root)
    else:
        inside = dice.usually("@", "text", "", "<![CDATA[>@]]>", odd=0.35).replace("@", meta(dice))
    end = dice.usually(f"</{dice.any_case(tag.split()[0])}>", "", odd=0.12)
    return f"<{dice.any_case(tag)}>{inside}{end}"
