"""The style sheets as one file, and addresses that change when an asset does."""

import hashlib
from functools import cache

from app.resources import STATIC


@cache
def style_sheet() -> bytes:
    return b"\n".join(path.read_bytes() for path in sorted((STATIC / "css").glob("*.css")))


@cache
def style_sheet_url() -> str:
    return f"/site.css?v={hashlib.sha256(style_sheet()).hexdigest()[:10]}"
