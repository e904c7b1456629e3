"""A deck or a board as a JSON file."""

import json
from typing import Any

from fastapi import Response

from app.engine import Refused
from app.engine.decoding import decode_upload
from app.engine.json_text import parse_json
from app.i18n import msg
from app.problems import TooLarge
from app.server.web import Fields

LARGEST_FILE = 1_000_000


def require_small(size: int, largest: int = LARGEST_FILE) -> None:
    if size > largest:
        raise TooLarge(msg("The limit for a file is {n} MB.", n=largest // 1_000_000))


def given_bytes(form: Fields) -> bytes:
    """The uploaded file, or else the pasted text."""
    return form.files.get("file") or form["text"].encode(errors="replace")


def given_text(form: Fields) -> str:
    data = given_bytes(form)
    require_small(len(data))
    return decode_upload(data)


def read_json(text: str) -> Any:
    value = parse_json(text, without_repeats)
    try:
        return storable(value)
    except ValueError:
        raise Refused(msg("The body is not valid JSON.")) from None


def storable(value: Any) -> Any:
    """Raise ValueError for a lone surrogate, which JSON allows but UTF-8 cannot encode."""
    json.dumps(value, ensure_ascii=False).encode()
    return value


def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise Refused(msg("“{text}” is given too often.", text=key[:60]))
        found[key] = value
    return found


def as_download(name: str, value: Any) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.json"'}
    return Response(as_file(value), media_type="application/json", headers=headers)


def as_file(value: Any) -> str:
    """Write one card or territory a line. A board's drawing is omitted, and redrawn on upload."""

    def written(part: Any, depth: int) -> str:
        indent = "\n" + "  " * depth
        if isinstance(part, list) and part and isinstance(part[0], dict):
            lines = [json.dumps(each, ensure_ascii=False) for each in part]
            return f"[{indent}  " + f",{indent}  ".join(lines) + f"{indent}]"
        if isinstance(part, dict) and depth == 0:
            keys = (key for key in part if key != "drawing" or "territories" not in part)
            lines = [f"{json.dumps(key)}: {written(part[key], 1)}" for key in keys]
            return "{\n  " + ",\n  ".join(lines) + "\n}"
        return json.dumps(part, ensure_ascii=False)

    return written(value, 0) + "\n"
