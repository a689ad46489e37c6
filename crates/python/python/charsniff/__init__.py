"""Finds the encoding of a web page and decodes it, as a browser would.

>>> page = decode(b"<meta charset=koi8-r><p>\\xe4\\xc1", content_type="text/html")
>>> page.text, page.encoding, page.source
('<meta charset=koi8-r><p>Да', 'KOI8-R', 'meta')
"""

from ._native import (
    PROFILES,
    Decoded,
    Decoder,
    __version__,
    check,
    convert,
    decode,
    explain,
    sniff,
    to_utf8,
)
from ._options import Options
from ._results import (
    Checked,
    Clue,
    Converted,
    Decision,
    Explanation,
    Finding,
    Place,
    Reading,
    Refused,
    Report,
    Span,
)

__all__ = [
    "PROFILES",
    "Checked",
    "Clue",
    "Converted",
    "Decision",
    "Decoded",
    "Decoder",
    "Explanation",
    "Finding",
    "Options",
    "Place",
    "Reading",
    "Refused",
    "Report",
    "Span",
    "__version__",
    "check",
    "convert",
    "decode",
    "explain",
    "sniff",
    "to_utf8",
]
