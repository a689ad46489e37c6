"""Metas and XML declarations, from clean to broken."""

from .dice import Dice

# `@` stands for a label.
ODD_CONTENTS = [
    *["text/html;charset=@", "charset=@", "text/html charset=@", "text/html; charset = @ "],
    *["text/html; charset='@'", "text/html; charset='@", "text/html; charset=@'", "charset=@;x=y"],
    *["charset=&quot;@&quot;", "charset=&quot @&quot", "charset&equals;@", "charset=\v@"],
    *["charset charset=@", "charsetcharset=@", "chacharset=@", "ccharset=@", "xcharset=@"],
    *["charset=@ junk", "charset=@,junk", "charset=; charset=@", "charset\n=\t@", "charset:@"],
    *["text/html", "text/html; charset", "text/html; @", "charset=@\v", "charset=@&#59;"],
]
OTHER_ATTRIBUTES = ['name="x"', "id=m", "data-charset=utf-8", "lang", 'title="a>b"', "x='\"'", "="]


def with_reference(dice: Dice, text: str) -> str:
    """Sometimes spell one character as a character reference."""
    if not text or dice.chance(0.92):
        return text
    at = dice.randrange(len(text))
    code = ord(text[at])
    named = {"_": "&lowbar;", "-": "&hyphen;"}.get(text[at], f"&#{code:05};")
    reference = dice.choice([f"&#{code};", f"&#x{code:x};", f"&#X{code:X};", f"&#{code}", named])
    return text[:at] + reference + text[at + 1 :]


def attribute(dice: Dice, name: str, value: str) -> str:
    equals = dice.usually("=", " = ", "\n=", "=\t", odd=0.08)
    quoted = dice.usually('"@"', "'@'", "'@'", "@", "@", "@", odd=0.35)
    quoted = dice.usually(quoted, '"@', '@"', "\"'@'\"", odd=0.02)
    return dice.any_case(name) + equals + quoted.replace("@", value)


def charset(dice: Dice) -> str:
    value = dice.usually("@", " @ ", "@\n", "@;", "\v@", "@\0", "@&Tab;", "@ junk", odd=0.12)
    return attribute(dice, "charset", value.replace("@", with_reference(dice, dice.label())))


def content(dice: Dice) -> str:
    value = dice.usually("text/html; charset=@", *ODD_CONTENTS, odd=0.5)
    value = value.replace("charset", dice.any_case("charset"))
    return attribute(dice, "content", value.replace("@", with_reference(dice, dice.label())))


def http_equiv(dice: Dice) -> str:
    value = dice.usually("content-type", "content-language", " content-type", "", "x", odd=0.15)
    return attribute(dice, "http-equiv", with_reference(dice, dice.any_case(value)))


def meta(dice: Dice) -> str:
    makers = [charset] if dice.chance(0.5) else [http_equiv, content]
    while dice.chance(0.2):
        makers.append(dice.choice([charset, content, http_equiv]))
    attributes = [make(dice) for make in makers]
    if dice.chance(0.15):
        attributes.append(dice.choice(OTHER_ATTRIBUTES))
    if dice.chance(0.4):
        dice.shuffle(attributes)
    tag = "<" + dice.any_case(dice.usually("meta", "metadata", "/meta", " meta", odd=0.03))
    for text in attributes:
        tag += dice.usually(" ", "\n", "\t", "\f", "  ", "/", " / ", odd=0.15) + text
    return tag + dice.usually(">", "/>", " />", " >", "\n>")


def xml_declaration(dice: Dice) -> str:
    opening = dice.usually("<?xml ", "<?xml", "<?XML ", "<?xml\n", "<?xml-stylesheet ", odd=0.15)
    version = dice.usually('version="1.0" ', "", "version='1.1' ", 'version=">" ', odd=0.2)
    name = dice.usually("encoding", "ENCODING", "charset", "xencoding", odd=0.08)
    equals = dice.usually("=", " = ", "\v=\n", odd=0.12)
    value = dice.usually('"@"', "'@'", "'@'", "'@'", "@", '" @"', "\"@'", odd=0.3)
    closing = dice.usually("?>", " ?>", ">", ' standalone="yes"?>')
    return opening + version + name + equals + value.replace("@", dice.label()) + closing
