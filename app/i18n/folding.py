"""Names reduced to what matters when people type them."""

import unicodedata


def fold(text: str) -> str:
    """Only the letters and digits, without case or accents: "São  Tomé!" gives "saotome"."""
    plain = text.lower() if text.isascii() else unicodedata.normalize("NFKD", text).casefold()
    return plain if plain.isalnum() else "".join(char for char in plain if char.isalnum())
