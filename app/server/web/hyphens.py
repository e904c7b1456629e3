"""Soft hyphens for narrow places, since many browsers lack a hyphenation dictionary."""

import re

_VOWEL = "[aeiouyà-æè-ïò-öù-ü]"
_ONSET = "(?:[cgpst]h|[ln]h|ll|gn|[bcfgp]l|[bcdfgpt]r|[b-df-hj-np-tv-xzçñ])"
_SYLLABLE = re.compile(f"{_VOWEL}+[b-df-hj-np-tv-xzçñ]*?(?={_ONSET}{_VOWEL})", re.IGNORECASE)
_SHORTEST_PART = 3


def hyphenated(text: str, room: int) -> str:
    """Words of more letters than `room` may break before a consonant that starts a syllable."""
    return re.sub(rf"[^\W\d_]{{{room + 1},}}", lambda word: _with_breaks(word[0]), text)


def _with_breaks(word: str) -> str:
    def mark(found: re.Match[str]) -> str:
        is_inside = _SHORTEST_PART <= found.end() <= len(word) - _SHORTEST_PART
        return found[0] + "\N{SOFT HYPHEN}" * is_inside

    return _SYLLABLE.sub(mark, word)
