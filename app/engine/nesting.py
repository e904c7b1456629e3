"""How deep JSON or TOML goes, measured before it is parsed."""

import re
from array import array
from itertools import accumulate

from app.engine.settings import Invalid
from app.i18n import msg

DEEPEST = 32

_JSON_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_TOML_STRING_OR_COMMENT = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}|"(?:[^"\\\n]++|\\.)*+"?|'''
    r"""'''(?:[^']++|'(?!''))*+'{0,5}|'[^'\n]*+'?|#[^\n]*+""",
    re.DOTALL,
)
# tomllib takes quadratic time over the parts of a dotted key.
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{DEEPEST}}}")
_STEPS = bytes.maketrans(b"[{]}", b"\x01\x01\xff\xff")
_OTHERS = bytes(set(range(256)).difference(b"[{]}"))


def require_shallow_json(text: str) -> None:
    if text.count("[") + text.count("{") > DEEPEST and _is_deep(_JSON_STRING.sub("", text)):
        raise _too_deep()


def require_shallow_toml(text: str) -> None:
    bare = _TOML_STRING_OR_COMMENT.sub("", text)
    if _is_deep(bare) or _LONG_KEY.search(bare):
        raise _too_deep()


def _is_deep(bare: str) -> bool:
    steps = array("b", bare.encode("ascii", "ignore").translate(_STEPS, _OTHERS))
    return DEEPEST + 1 in accumulate(steps)


def _too_deep() -> Invalid:
    return Invalid(msg("The limit is {n} levels of nesting.", n=DEEPEST))
