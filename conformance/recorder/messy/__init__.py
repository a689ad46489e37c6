"""Seeded pages that mix every known construct, to test whether the rules generalise.

Each declaration in a page names another encoding, so the answer shows which one won. The text is
ASCII or windows-1252 that every detector agrees on: these pages test rules, not guesses.
"""

from ..casefile import Json, case
from .dice import Dice
from .document import document
from .headers import content_type_lines

GROUP = "messy"


def messy_cases(seed: int, count: int) -> list[Json]:
    return [messy_case(f"{seed}-{number}") for number in range(count)]


def messy_case(name: str) -> Json:
    dice = Dice(name)
    lines, is_plain_html = content_type_lines(dice)
    # Under an odd header a browser may sniff the media type. A doctype makes it HTML.
    parts = document(dice, starts_with_doctype=not is_plain_html)
    return case(f"{GROUP}/{name}", *parts, headers=lines)
