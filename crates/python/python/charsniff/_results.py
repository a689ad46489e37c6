"""What the calls return. The fields are named as in the command line's JSON."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Span:
    """The bytes `data[start:end]`."""

    start: int
    end: int


@dataclass(frozen=True)
class Place(Span):
    """A span, with the line and the column (in characters) of its start, each from 1."""

    line: int
    column: int


@dataclass(frozen=True, kw_only=True)
class Decision:
    """The encoding of a document, and where it came from.

    encoding: Its name, as `document.characterSet` spells it. It is not the name of a Python
        codec: Python lacks some of these names, and means less by others. Use `decode`.
    source: "known", "override", "bom", "header", "pattern", "meta", "xml-declaration",
        "css-charset", "parent", "detector" or "default".
    confidence: Whether the HTML standard lets anything in the document change it.
    span: The bytes that gave it, if the source is inside the document.
    override_refused: Why `override` was not applied, such as "bom".
    overruled: The label that would have won, if it was distrusted.
    cutoff: Why it was decided while later bytes could still have changed it.
    """

    encoding: str
    source: str
    confidence: Literal["certain", "tentative"]
    span: Span | None = None
    override_refused: str | None = None
    overruled: str | None = None
    cutoff: Literal["lookahead", "caller"] | None = None


@dataclass(frozen=True, kw_only=True)
class Report(Decision):
    """A decision, and whether the bytes bore it out.

    malformed: Some bytes became U+FFFD.
    misread_utf8: UTF-8 was read in a legacy encoding, as a browser would read it.
    suspect: Either of those. The "repair" profile may find the author's text.
    binary: The input looks like an image, an archive or other binary data.
    """

    malformed: bool = False
    misread_utf8: bool = False
    suspect: bool = False
    binary: bool = False


@dataclass(frozen=True, kw_only=True)
class Converted(Decision):
    """A rewritten document, and how the old one was read.

    text: The new document. Save `text.encode()` as bytes, so that line ends stay as they are.
    is_guess: The old encoding was guessed. Look at the text before you drop the original.
    forms: How many forms will now submit UTF-8 in place of the old encoding.
    queries: How many links will now have their query in UTF-8.
    """

    text: str = field(repr=False)
    is_guess: bool
    forms: int
    queries: int


@dataclass(frozen=True, kw_only=True)
class Clue:
    """What one source said, and why it won or lost.

    label: Its label as written. This is text from the page: escape it to show it.
    encoding: The encoding that it gives, or would give if it counted.
    verdict: A stable name, such as "won", "outranked" or "too-late".
    reason: The verdict, for people.
    """

    source: str
    label: str | None
    encoding: str | None
    span: Place | None
    verdict: str
    reason: str


@dataclass(frozen=True, kw_only=True)
class Reading:
    """An encoding, the `profiles` that choose it, and a `sample` of the text that it gives."""

    encoding: str
    profiles: tuple[str, ...]
    sample: str


@dataclass(frozen=True, kw_only=True)
class Explanation(Decision):
    """A decision, with its `clues` in the profile's order. With one of `readings`, all agree."""

    clues: tuple[Clue, ...]
    readings: tuple[Reading, ...]


@dataclass(frozen=True, kw_only=True)
class Finding:
    """One fault. `code` is a stable name, such as "no-declaration", and `fix` says what to do."""

    code: str
    level: Literal["fatal", "error", "warning", "note"]
    message: str
    fix: str
    span: Place


@dataclass(frozen=True, kw_only=True)
class Checked(Decision):
    """A decision, with the `findings` in the order of their places."""

    findings: tuple[Finding, ...]
    has_errors: bool


class Refused(ValueError):
    """Converting could harm the document. `code` is a stable name, such as "lying-label"."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(code, reason)
        self.code = code
        self.reason = reason

    def __str__(self) -> str:
        return self.reason
