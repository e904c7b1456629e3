"""Files as people save them."""

import codecs
import re

from app.engine.errors import Refused
from app.i18n import Message, msg

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_FENCE = re.compile(r"^ ?(```\w*|\[code(=\w+)?\])|(```|\[/code\]) ?$", re.MULTILINE | re.IGNORECASE)
_NOT_TEXT = {
    "RTF": rb"\{\\rtf\d",
    "PDF": rb"%PDF-\d",
    "DOCX, XLSX, ODT, ODS, ZIP": rb"PK\x03\x04",
    "DOC, XLS": rb"\xd0\xcf\x11\xe0",
    "Web Archive": rb"bplist00",
    "PNG": rb"\x89PNG",
    "JPEG": rb"\xff\xd8\xff",
}


def require_plain_text(data: bytes) -> None:
    """Refuse what word processors, spreadsheets and screenshots save, by its first bytes."""
    for kind, start in _NOT_TEXT.items():
        if re.match(start, data):
            raise Refused(
                msg(
                    "This file is not plain text ({format}). Save it as plain text or CSV, "
                    "or copy its text and paste it.",
                    format=kind,
                )
            )


def decode_upload(data: bytes) -> str:
    require_plain_text(data)
    return decode(data)


def decode(data: bytes) -> str:
    """UTF-8, UTF-16 or Windows-1252, with no byte order mark and with "\\n" for every line end."""
    text = _text(data).lstrip("\ufeff").removesuffix("\x1a")
    return text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def without_fences(text: str) -> str:
    """Without the Markdown or BBCode code marks that a paste from a forum brings along."""
    return _FENCE.sub("", text)


def maybe_cut_off(fault: Message) -> Message:
    return msg("{fault} The file may be cut off: check that you have all of it.", fault=fault)


def _text(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Without its mark, UTF-16 still shows by the zero beside each ASCII character.
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) * 4 > len(data[:2000]):
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
