"""The format of the files in `recordings/`: one case a line, with each browser's result."""

import base64
import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Part = bytes | tuple[bytes, int]  # Bytes, or bytes and a repeat count.

HOST = "case.example.com"
HTML = "Content-Type: text/html"


def read_cases(path: Path) -> list[Json]:
    return [json.loads(line) for line in path.read_text(encoding="ascii").splitlines()]


def write_cases(path: Path, cases: Iterable[Json]) -> None:
    lines = (json.dumps(case, separators=(",", ":")) + "\n" for case in cases)
    draft = path.with_suffix(".draft")  # An interrupted write must not cost the old results.
    draft.write_text("".join(lines), encoding="ascii")
    draft.replace(path)


def b64(data: bytes) -> str:
    return base64.b64encode(data).decode()


def body_of(case: Json) -> bytes:
    """Expand either `body` or the run-length `parts` list."""
    if "body" in case:
        return base64.b64decode(case["body"])
    return b"".join(base64.b64decode(p["base64"]) * p["repeat"] for p in case["parts"])


def case(
    name: str,
    *parts: Part,
    headers: Sequence[str] = (HTML,),
    host: str = HOST,
    extension: str | None = None,
    splits: Sequence[int] = (),
    delay_ms: int = 300,
    **extra: Any,
) -> Json:
    """A case named `group/name`. An `extension` makes it a file: URL; `splits` are offsets."""
    fields: Json = {"id": name.replace("/", "."), "group": name.split("/")[0]}
    if extension:
        fields |= {"scheme": "file", "host": None, "extension": extension, "headers": []}
    else:
        fields |= {"scheme": "http", "host": host, "headers": list(headers)}
    runs = [(part, 1) if isinstance(part, bytes) else part for part in parts]
    if any(repeat != 1 for _, repeat in runs):
        fields["parts"] = [{"base64": b64(data), "repeat": repeat} for data, repeat in runs if data]
    else:
        fields["body"] = b64(b"".join(data for data, _ in runs))
    if splits:
        fields["chunks"] = [{"offset": offset, "delay_ms": delay_ms} for offset in splits]
    return fields | extra
