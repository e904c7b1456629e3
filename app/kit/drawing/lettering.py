"""Text that the bundled font can draw. A PNG has no other font, and would show boxes."""

import unicodedata
from collections.abc import Sequence

from anyascii import anyascii

from app.i18n.folding import replace_blanks
from app.kit.drawing.text import has_glyph


def drawable(text: str) -> str:
    """Respell the letters and digits that the font lacks, and leave out the rest."""
    letters = unicodedata.normalize("NFC", replace_blanks(text))
    return "".join(char if has_glyph(char) else _stand_in(char) for char in letters)


def _stand_in(char: str) -> str:
    return " " if char.isspace() else anyascii(char) if char.isalnum() else ""


def drawable_names(names: Sequence[str]) -> list[str]:
    """A name that loses letters, or would look like another, is labelled by its seat's number."""
    drawn = [" ".join(drawable(name).split()) for name in names]
    labels = []
    for number, (name, text) in enumerate(zip(names, drawn, strict=True), 1):
        letters = unicodedata.normalize("NFC", name)
        is_respelt = any(char.isalnum() and not has_glyph(char) for char in letters)
        is_unclear = not text or (text != name and drawn.count(text) > 1)
        labels.append(f"#{number} {text}".strip() if is_respelt or is_unclear else text)
    return labels
