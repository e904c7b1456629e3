"""JSON as people paste it: with comments, trailing commas, or a forum's code tags around it."""

import json
import re
from collections.abc import Callable
from typing import Any

from app.engine import Refused
from app.engine.characters import may_hold_non_text, require_text
from app.engine.decoding import maybe_cut_off
from app.engine.nesting import require_shallow_json
from app.engine.validation import too_many_digits
from app.i18n import msg

# Matches a string, which is kept, or else a comment, a trailing comma or a Unicode space.
_STRING_OR_NOISE = re.compile(
    r'("(?:[^"\\\n]|\\.)*"?)|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|,(?=\s*[\]}])|[\u00a0\u202f\u200b\ufeff]'
)
_FENCE = re.compile(r"^ ?(```\w*|\[code(=\w+)?\])|(```|\[/code\]) ?$", re.MULTILINE | re.IGNORECASE)


def parse_json(text: str, table: Callable[[list[tuple[str, Any]]], Any] = dict) -> Any:
    """`table` builds each object from its pairs. Raises `Refused`."""
    plain = _STRING_OR_NOISE.sub(lambda found: found[1] or " ", _FENCE.sub("", text))
    require_shallow_json(plain)
    try:
        data = json.loads(plain, object_pairs_hook=table)
    except json.JSONDecodeError as error:
        fault = msg(
            "This is not valid JSON: see line {line}, column {column}.",
            line=error.lineno,
            column=error.colno,
        )
        is_open = plain.count("{") > plain.count("}") and "}" not in plain[error.pos :]
        raise Refused(maybe_cut_off(fault) if is_open else fault) from None
    except ValueError:
        raise Refused(too_many_digits()) from None
    if may_hold_non_text(plain):
        require_text(data)
    return data
