"""The title of a game's thread and private messages, in a form that every forum takes."""

import re
import unicodedata

from app.server.play import LoadedGame

_LONGEST_NAME, _LONGEST_WORD, _SHORTEST = 60, 30, 15
_PUNCTUATION = "'’,.!?&#/-:"
_EMOJI_MARKS = "\ufe0e\ufe0f\u20e3"
_EMOJI_CODE = re.compile(r":[\w+-]+:|(?<!\w):\S*")


def title_of(game: LoadedGame) -> str:
    """Discourse limits a title's emoji, smileys and long words, and wants 15 characters."""
    text = _EMOJI_CODE.sub(" ", unicodedata.normalize("NFKC", game.row.title))
    words = re.findall(rf"\S{{1,{_LONGEST_WORD}}}", "".join(map(_plain, text)))
    name = " ".join(words)[:_LONGEST_NAME].strip()
    title = f"{name} (Warpost #{game.id})"
    return title if len(title) >= _SHORTEST else f"{name} (Warpost game #{game.id})".strip()


def _plain(char: str) -> str:
    is_text = unicodedata.category(char)[0] in "LMN" and char not in _EMOJI_MARKS
    return char if is_text or char in _PUNCTUATION else " "
