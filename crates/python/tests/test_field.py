"""The field cases, through every entry point. This needs only pytest and the package."""

import base64
import json
from pathlib import Path

import charsniff
import pytest

CASES = Path(__file__).parents[3] / "conformance/field/cases.jsonl"


@pytest.mark.parametrize(
    "case", [*map(json.loads, CASES.read_bytes().splitlines())], ids=lambda case: case["id"]
)
def test_field_case(case):
    data = base64.b64decode(case["body_base64"])
    options = {name: case.get(name) for name in ("content_type", "url", "profile")}
    names = case["expected_encoding"]

    page = charsniff.decode(data, **options)
    assert page.encoding in ([names] if isinstance(names, str) else names)
    assert case["expected_text_contains"] in page.text
    for call in (charsniff.sniff, charsniff.explain, charsniff.check, charsniff.to_utf8):
        assert call(data, **options).encoding == page.encoding

    for size in (1, 7, 4096):
        decoder = charsniff.Decoder(**options)
        pieces = [decoder.feed(data[at : at + size]) for at in range(0, len(data), size)]
        assert ("".join(pieces) + decoder.finish(), decoder.report) == (page.text, page.report)
