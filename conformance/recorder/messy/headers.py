"""Content-Type lines, from clean to broken."""

from ..casefile import HTML
from .dice import Dice

# `@` stands for a label.
ODD_VALUES = [
    *['"@"'] * 4,
    *["'@'", '"@', '@"', '"@"junk', '" @ "', '"@;"', '"\\@"', '""', "", " @", ' "@"', "\t@"],
    *["@ ", "@ junk", "@ (comment)", "@,", "@\f", "charset=@"],
]
OTHER_PARAMETERS = [
    *["level=1", "q=0.9", "flag", "", 'boundary="a,b"', 'x="; charset=@"', "xcharset=@"],
    *["encoding=@", "charset", "charset:@", "charset*=us-ascii''@", 'x="'],
]


def content_type_lines(dice: Dice) -> tuple[list[str], bool]:
    """The header lines, and whether they plainly say that the page is HTML."""
    if dice.chance(0.68):
        return [HTML], True
    if dice.chance(0.1):
        return [f"{HTML}; charset={dice.label()}"], True
    if dice.chance(0.04):
        return [], False
    count = dice.choices([1, 2, 3], [6, 3, 1])[0]
    name = dice.any_case("content-type")
    lines = [f"{name}: {media_type(dice, odd=0.06 if count == 1 else 0.15)}"]
    for _ in range(count - 1):
        value = media_type(dice, odd=0.25)
        if dice.chance(0.4):
            lines[-1] += dice.choice([",", ", "]) + value
        else:
            lines.append(f"{name}: {value}")
    return lines, False


def media_type(dice: Dice, odd: float) -> str:
    essence = dice.usually("text/html", "text/plain", "text/plain", "*/*", "html", "", odd=odd)
    value = dice.any_case(essence)
    for _ in range(dice.choices([0, 1, 2, 3], [2, 6, 3, 1])[0]):
        value += dice.usually("; ", ";", ";", ";", " ; ", ";\t", ";;", ";\r\n ", odd=0.4)
        value += parameter(dice).replace("@", dice.label())
    return value


def parameter(dice: Dice) -> str:
    if dice.chance(0.25):
        return dice.choice(OTHER_PARAMETERS)
    equals = dice.usually("=", " =", " = ", odd=0.06)
    return dice.any_case("charset") + equals + dice.usually("@", *ODD_VALUES, odd=0.4)
