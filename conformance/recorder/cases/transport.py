"""Byte order marks, headers, labels and network chunks."""

import re
from collections.abc import Iterator

from ..casefile import HTML, Json, case
from .pages import (
    BODY,
    BOMS,
    FILLER,
    HEAD,
    HTML_14,
    META,
    PROBE,
    SAMPLES,
    SECOND,
    SENTENCE,
    XML_DECL,
    meta,
    pad_to,
    page,
    recode,
)


def bom_cases() -> Iterator[Json]:
    for name, (bom, codec) in BOMS.items():
        yield case(f"bom/{name}", bom, recode(page(), codec))
        yield case(f"bom/{name}-vs-meta", bom, recode(page(META), codec))
        yield case(f"bom/{name}-vs-header", bom, recode(page(), codec), headers=[HTML_14])
        yield case(
            f"bom/{name}-vs-header-vs-meta", bom, recode(page(META), codec), headers=[HTML_14]
        )
        yield case(f"bom/{name}-only", bom)
    for name, label in [
        ("utf8", "utf-16"),
        ("utf8", "iso-2022-kr"),
        ("utf16le", "utf-8"),
        ("utf16le", "utf-16be"),
        ("utf16be", "utf-16"),
        ("utf32le", "utf-32"),
    ]:
        bom, codec = BOMS[name]
        header = f"{HTML}; charset={label}"
        yield case(f"bom/{name}-vs-header-{label}", bom, recode(page(), codec), headers=[header])
    for name in ("utf8", "utf16le", "utf16be"):
        bom, codec = BOMS[name]
        yield case(f"bom/{name}-doubled", bom, bom, recode(page(META), codec))
        yield case(f"bom/{name}-vs-xmldecl", bom, recode(XML_DECL + page(), codec))
        yield case(f"bom/{name}-truncated", bom[:-1], page(META))
        yield case(f"bom/{name}-truncated-only", bom[:-1], headers=[HTML_14])
    utf8 = BOMS["utf8"][0]
    yield case("bom/utf8-then-utf16le", utf8, b"\xff\xfe", page(META))
    yield case("bom/utf16le-then-utf8", b"\xff\xfe", utf8, b"\0", recode(page(), "utf-16-le"))
    yield case("bom/utf8-after-newline", b"\n", utf8, page(META))
    yield case("bom/utf8-invalid-body", utf8, page(META))
    yield case("bom/utf16le-odd-length", b"\xff\xfe", recode(page(), "utf-16-le"), b"A")
    yield case("bom/utf7", b"+/v8", page(META))
    yield case("bom/gb18030", b"\x84\x31\x95\x33", page(META))
    yield case("bom/none-header-vs-meta", page(META), headers=[HTML_14])
    yield case("bom/none-control", page())
    yield case("bom/none-empty-body", b"")
    yield case("bom/none-empty-body-header", b"", headers=[HTML_14])


def header_cases() -> Iterator[Json]:
    """The body has a meta, so x-mac-cyrillic means that the header was ignored."""
    values = {
        "no-space": "text/html;charset=A",
        "upper-case": "TEXT/HTML; CHARSET=ISO-8859-14",
        "double-quotes": 'text/html; charset="A"',
        "single-quotes": "text/html; charset='A'",
        "unclosed-quote": 'text/html; charset="A',
        "trailing-quote": 'text/html; charset=A"',
        "junk-after-quotes": 'text/html; charset="A"junk',
        "backslash-in-quotes": 'text/html; charset="iso-8859\\-14"',
        "spaces-in-quotes": 'text/html; charset=" A "',
        "space-before-equals": "text/html; charset =A",
        "space-after-equals": "text/html; charset= A",
        "space-before-quotes": 'text/html; charset= "A"',
        "space-before-semicolon": "text/html ; charset=A",
        "tab": "text/html;\tcharset=A",
        "form-feed-after-value": "text/html; charset=A\f",
        "folded-line": "text/html;\r\n charset=A",
        "trailing-semicolon": "text/html; charset=A;",
        "double-semicolon": "text/html;; charset=A",
        "word-after-value": "text/html; charset=A junk",
        "comment-after-value": "text/html; charset=A (Celtic)",
        "no-semicolon": "text/html charset=A",
        "comma-for-semicolon": "text/html, charset=A",
        "colon-for-equals": "text/html; charset:A",
        "other-parameter-first": "text/html; level=1; charset=A",
        "valueless-parameter-first": "text/html; flag; charset=A",
        "prefixed-name": "text/html; xcharset=A",
        "inside-other-value": 'text/html; x="; charset=B"; charset=A',
        "rfc2231": "text/html; charset*=us-ascii''A",
        "charset-twice-in-value": "text/html; charset=charset=A",
        "duplicate": "text/html; charset=A; charset=B",
        "duplicate-first-unknown": "text/html; charset=bogus; charset=A",
        "duplicate-first-empty": "text/html; charset=; charset=A",
        "duplicate-first-empty-quotes": 'text/html; charset=""; charset=A',
        "empty": "text/html; charset=",
        "no-equals": "text/html; charset",
        "comma-two-labels": "text/html; charset=A,B",
        "comma-trailing": "text/html; charset=A,",
        "comma-in-quotes": 'text/html; charset="A,B"',
        "comma-two-values": "text/html; charset=A, text/html; charset=B",
        "comma-second-bare": "text/html; charset=A, text/html",
        "comma-first-bare": "text/html, text/html; charset=A",
        "comma-type-changes": "text/plain; charset=A, text/html",
        "comma-wildcard": "text/html; charset=A, */*",
        "lines-two-values": "text/html; charset=A|text/html; charset=B",
        "lines-same": "text/html; charset=A|text/html; charset=A",
        "lines-second-bare": "text/html; charset=A|text/html",
        "lines-first-bare": "text/html|text/html; charset=A",
        "lines-second-unknown": "text/html; charset=A|text/html; charset=bogus",
        "lines-second-empty": "text/html; charset=A|",
        "lines-second-invalid": "text/html; charset=A|junk",
        "lines-type-changes": "text/plain; charset=A|text/html",
        "lines-html-then-plain": "text/html; charset=A|text/plain",
        "lines-three": "text/html; charset=A|text/html; charset=B|text/html",
        "lines-open-quote": 'text/html; x="|text/html; charset=A',
        "type-empty": "",
        "type-missing": "; charset=A",
        "type-only-charset": "charset=A",
        "type-no-slash": "html; charset=A",
        "type-wildcard": "*/*; charset=A",
        "type-unknown": "unknown/unknown; charset=A",
    }
    labels = {"A": "iso-8859-14", "B": "iso-8859-10"}
    for name, template in values.items():
        value = re.sub(r"\b[AB]\b", lambda match: labels[match[0]], template)
        lines = [f"Content-Type: {line}" for line in value.split("|")]
        yield case(f"header/{name}", page(META), headers=lines)
    yield case("header/absent", page(META), headers=[])
    yield case(
        "header/content-language-ru", page(body=b"ASCII"), headers=[HTML, "Content-Language: ru"]
    )
    yield case("header/unknown-label-no-meta", page(), headers=[HTML + "; charset=bogus"])


def label_cases() -> Iterator[Json]:
    """A rejected label shows as ISO-8859-10, the meta that follows it."""
    both = """utf8 utf_8 utf-8; latin-1 latin1 us-ascii cp932 cp1251 bogus utf-16 utf-16be utf-32
        utf-7 x-user-defined iso-2022-kr hz-gb-2312 replacement unicode x-unicode20utf8 gb2312
        x-mac-greek""".split()
    header_only = """utf-16le ucs-2 iso-2022-cn iso-8859-1 iso_8859_2 iso88592 latin-9 win-1251
        windows1251 ms932 shift-jis eucjp cp949 cp936 cp950 cp874 tis-620 ks_c_5601-1987 gb18030
        big5-hkscs iso-8859-9 cp437 ibm037 euc-tw macroman ms936 x-mac-turkish
        x-mac-centraleurroman winlatin2""".split()
    for label in both + header_only:
        name = label.replace(";", "-semicolon")
        header = f"{HTML}; charset=" + (f'"{label}"' if ";" in label else label)
        yield case(f"label/header-{name}", page(SECOND), headers=[header])
        if label in both:
            yield case(f"label/meta-{name}", page(meta(label) + SECOND))


def chunk_cases() -> Iterator[Json]:
    for name, offsets in [("utf8", [1]), ("utf8", [2]), ("utf8", [0]), ("utf16le", [1])]:
        bom, codec = BOMS[name]
        document = bom + recode(page(META), codec)
        yield case(
            f"chunks/bom-{name}-split-{offsets[0]}", document, headers=[HTML_14], splits=offsets
        )
    yield case("chunks/before-meta", page(META), splits=[len(HEAD)])
    yield case("chunks/before-meta-2s", page(META), splits=[len(HEAD)], delay_ms=2000)
    yield case("chunks/inside-meta-name", page(META), splits=[len(HEAD) + 3])
    yield case("chunks/inside-label", page(META), splits=[len(HEAD) + 25])
    yield case("chunks/byte-by-byte", page(META), splits=range(1, 60), delay_ms=10)
    yield case("chunks/body-meta-after-text", page(), META, splits=[len(page())])
    title = HEAD + b"<title>" + SENTENCE.encode("cp1252") + b"</title>"
    yield case("chunks/head-meta-after-title", title, META, BODY, PROBE, splits=[len(title)])
    style = HEAD + b"<style>/* " + SENTENCE.encode("cp1252") + b" */</style>"
    yield case("chunks/head-meta-after-style", style, META, BODY, PROBE, splits=[len(style)])
    padding = pad_to(600, style, fill=b" ")
    yield case("chunks/head-meta-after-style-600", *padding, META, BODY, PROBE, splits=[600])
    yield case("chunks/body-meta-between-texts", page(), META, PROBE, splits=[len(page())])
    yield case(
        "chunks/windows-1251-after-head-start",
        page(body=SAMPLES["windows-1251"]),
        splits=[len(HEAD)],
    )
    for split in (500, 2048):
        padding = pad_to(4096, title, fill=b" ")
        yield case(f"chunks/head-4096-split-{split}", *padding, META, BODY, PROBE, splits=[split])
    padding = pad_to(4096, HEAD + BODY, fill=FILLER)
    yield case("chunks/body-4096-split-2048", *padding, META, PROBE, splits=[2048])
    for split in (3, 20):
        yield case(f"chunks/xmldecl-split-{split}", XML_DECL, page(), splits=[split])
    yield case("chunks/xmldecl-then-meta", XML_DECL, page(META), splits=[len(XML_DECL)])
    yield case("chunks/utf16-xmldecl-split-3", recode(XML_DECL + page(), "utf-16-le"), splits=[3])
    for name in ("utf-8", "windows-1251", "shift_jis", "iso-2022-jp"):
        yield case(
            f"chunks/{name}-after-short-ascii", page(body=SAMPLES[name]), splits=[len(HEAD + BODY)]
        )
        padding = pad_to(2048, HEAD + BODY, fill=FILLER)
        yield case(f"chunks/{name}-after-2k-ascii", *padding, SAMPLES[name], splits=[2048])
    mixed = pad_to(2048, page(), fill=FILLER)
    yield case(
        "chunks/windows-1252-then-windows-1251", *mixed, (SAMPLES["windows-1251"], 8), splits=[2048]
    )
