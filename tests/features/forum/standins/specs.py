"""Requests checked against the forums' own OpenAPI documents, where they are at hand.

WARPOST_TEST_FORUM_SPECS names their folder. Without it, `shared/forum-specs` beside the project
is tried.
"""

import json
import os
import re
from functools import cache
from pathlib import Path

from jsonschema import Draft202012Validator

_BESIDE = Path(__file__).parents[5] / "shared" / "forum-specs"
FOLDER = Path(os.environ.get("WARPOST_TEST_FORUM_SPECS", _BESIDE))

# The documents at hand are extracts without these, and Discourse's omits `include_raw` and paging.
_UNLISTED = re.compile(
    r"/session/current\.json|/u/.+\.json|/api/(threads/)?|/t/\d+/posts\.json|/api/conversations/\d+/"
)
_UNLISTED_QUERY = {"include_raw", "page"}


@cache
def _document(kind):
    path = FOLDER / f"{kind}.openapi.json"
    return json.loads(path.read_text()) if path.exists() else None


def check_request(kind, request):
    document = _document(kind)
    if document is None or _UNLISTED.fullmatch(request.path):
        return
    path = request.path.removeprefix("/api")
    [operation] = [
        item[request.method.lower()]
        for template, item in document["paths"].items()
        if re.fullmatch(re.sub(r"\\\{\w+\\\}", "[^/]+", re.escape(template)), path)
    ]
    listed = {each.get("name") for each in operation.get("parameters", ())}
    assert set(request.query) <= listed | _UNLISTED_QUERY, request.path
    if request.method in ("POST", "PUT"):
        schema = operation["requestBody"]["content"][request.media]["schema"]
        body = request.body if request.media == "application/json" else _typed(request.body, schema)
        Draft202012Validator({**schema, "additionalProperties": False}).validate(body)


def _typed(form, schema):
    """A form's values are all text, and `name[…]` is an item of the array `name`."""
    readers = {"integer": int, "boolean": {"true": True, "false": False}.get}
    body = {}
    for key, value in form.items():
        name, bracket, _ = key.partition("[")
        wanted = schema["properties"].get(name, {})
        value = readers.get(wanted.get("items", wanted).get("type"), str)(value)
        body[name] = [value] if bracket else value
    return body
