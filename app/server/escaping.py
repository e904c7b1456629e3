"""Keeps text from becoming markup, a mention, an emoji or a link on a forum."""

import re

ZWSP = "\u200b"

# Forums find these in finished text, where a backslash no longer protects them.
_TRIGGERS = re.compile(
    r"[@#](?=\S)"  # mentions and hashtags
    r"|[:;](?=[^\s0-9])|(?<![0-9]):(?=[0-9])|8(?=-?\))"  # addresses, emoji and smilies
    r"|\.(?=[^\W\d_])"  # bare host names
)
_BREAKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#$^{}]")
_LIST_MARK = re.compile(r"^ ?(?=[-+=])|^ ?[0-9]+(?=[.)])")


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def defused(text: str) -> str:
    return _TRIGGERS.sub(rf"\g<0>{ZWSP}", one_line(text))


def for_bbcode(text: str) -> str:
    """BBCode has no common escape, but no forum reads a tag that starts with this space."""
    return defused(text).replace("[", f"[{ZWSP}")


def for_markdown(text: str) -> str:
    # Discourse reads BBCode too.
    return _LIST_MARK.sub(r"\g<0>\\", _MARKDOWN.sub(r"\\\g<0>", for_bbcode(text)))


def for_misago(text: str) -> str:
    """Python-Markdown prints a backslash before any mark but its own. "!(…)" is an image."""
    plain = re.sub(r"[~&<]|^ ?=|!(?= ?\()", rf"\g<0>{ZWSP}", for_bbcode(text))
    escaped = re.sub(r"[\\`*_\[\]>#]", r"\\\g<0>", plain)
    return re.sub(r"^ ?(?=[-+])|^ ?[0-9]+(?=[.)])", r"\g<0>\\", escaped)
