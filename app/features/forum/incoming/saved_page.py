"""The text of a forum page that a browser saved as a file."""

import re
from email.parser import BytesHeaderParser
from quopri import decodestring

from app.engine.decoding import decode, decode_upload

_LONGEST_HEADERS = 10_000
_BLANK_LINE = re.compile(rb"\r?\n\r?\n")


def saved_page(data: bytes) -> str:
    """Of an MHTML file, which is all that Chrome on Android saves, the first part is the page."""
    headers = BytesHeaderParser().parsebytes(data[:_LONGEST_HEADERS])
    boundary = headers.get_content_type() == "multipart/related" and headers.get_boundary()
    if not boundary:
        return decode_upload(data)
    # Split by hand, since the email package would also work through every picture.
    _, part, *_ = *data.split(b"\n--" + boundary.encode(errors="replace"), 2), b""
    head, page, *_ = *_BLANK_LINE.split(part, 1), b""
    return decode(decodestring(page) if b"quoted-printable" in head.lower() else page)
