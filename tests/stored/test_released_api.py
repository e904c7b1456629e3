"""Nothing in a released /openapi.json is renamed or lost, so generated clients keep working."""

import json
import lzma
from pathlib import Path

import pytest

from app.main import routes

RELEASED = sorted(Path(__file__).parent.glob("openapi-*.json.xz"))
# A request's field that has become optional.
RELAXED = {"/components/schemas/MapIn/required", "/components/schemas/LinkIn/required"}


def lost(old, new, path=""):
    """Where `new` lacks something of `old`. Descriptions may change, and anything may be added."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key != "description" or not isinstance(value, str):
                yield from lost(value, new.get(key), f"{path}/{key}")
    elif isinstance(old, list) and isinstance(new, list):
        for place, value in enumerate(old):
            if all(any(lost(value, other)) for other in new):
                yield f"{path}/{place}"
    elif old != new:
        yield path or "/"


@pytest.mark.parametrize("released", RELEASED, ids=lambda path: path.name)
def test_the_api_keeps_all_that_was_released(released):
    old, new = json.loads(lzma.decompress(released.read_bytes())), routes().openapi()
    assert set(lost(old, json.loads(json.dumps(new)))) <= RELAXED


def test_a_renamed_schema_is_noticed():
    old = {"schemas": {"Kept": {"enum": [1, 2]}}, "description": "Before"}
    assert list(lost(old, {"schemas": {"Kept": {"enum": [3, 2, 1]}}})) == []
    assert list(lost(old, {"schemas": {"Saved": {"enum": [1, 2]}}})) == ["/schemas/Kept"]
    assert list(lost(old, {"schemas": {"Kept": {"enum": [1]}}})) == ["/schemas/Kept/enum/1"]
