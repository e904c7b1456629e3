"""JSON as people paste it: with comments, trailing commas, or a forum's code tags around it."""

import json
import re
from collections.abc import Callable
from typing import Any

from app.engine import Refused
from app.engine.characters import may_hold_non_text, require_text
from app.engine.decoding import maybe_cut_off, without_fences
from app.engine.nesting import require_shallow_json
from app.engine.validation import too_many_digits
from app.i18n import msg

# Each matches a string, which is kept, or else what is blanked out.
_STRING = r'("(?:[^"\\\n]|\\.)*"?)'
_COMMENT_OR_SPACE = re.compile(
    rf"{_STRING}|//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|[\u00a0\u202f\u200b\ufeff]"
)
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[\]}}])")


def parse_json(text: str, table: Callable[[list[tuple[str, Any]]], Any] = dict) -> Any:
    """`table` builds each object from its pairs. Raises `Refused`."""
    # Comments go first, since one may stand between a comma and its bracket.
    plain = _TRAILING_COMMA.sub(_blanked, _COMMENT_OR_SPACE.sub(_blanked, without_fences(text)))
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


def _blanked(found: re.Match[str]) -> str:
    """Lines keep their number and length, so that an error names the right place."""
    return found[1] or "\n".join(" " * len(line) for line in found[0].split("\n"))
