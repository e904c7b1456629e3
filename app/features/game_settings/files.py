"""A deck or a board as a JSON file."""

import json
import re
from typing import Any

from app.engine import Refused
from app.engine.nesting import require_shallow_json
from app.i18n import msg
from app.orders import decode
from app.problems import TooLarge
from app.server.web import Fields

LARGEST_FILE = 1_000_000
# Matches a string, which is kept, or else a comment, a trailing comma or a Unicode space.
_STRING_OR_NOISE = re.compile(
    r'("(?:[^"\\\n]|\\.)*"?)|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|,(?=\s*[\]}])|[\u00a0\u202f\u200b\ufeff]'
)
_FENCE = re.compile(r"^ ?(```\w*|\[code(=\w+)?\])|(```|\[/code\]) ?$", re.MULTILINE | re.IGNORECASE)


def require_small(size: int) -> None:
    if size > LARGEST_FILE:
        raise TooLarge(msg("The limit for a file is {n} MB.", n=LARGEST_FILE // 1_000_000))


def given_text(form: Fields) -> str:
    """The uploaded file's text, or else the pasted text."""
    data = form.files.get("file") or form["text"].encode(errors="replace")
    require_small(len(data))
    return decode(data)


def read_json(text: str) -> Any:
    plain = _STRING_OR_NOISE.sub(lambda found: found[1] or " ", _FENCE.sub("", text))
    require_shallow_json(plain)
    try:
        return storable(json.loads(plain, object_pairs_hook=without_repeats))
    except json.JSONDecodeError as error:
        fault = msg(
            "This is not valid JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        raise Refused(fault) from None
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
