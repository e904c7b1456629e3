"""Escapes text so that it cannot become markup, a mention, an emoji or a link on a forum."""

import re

ZWSP, WORD_JOINER = "\u200b", "\u2060"

# Forums match these after parsing the markup, so a backslash does not escape them.
_TRIGGERS = re.compile(
    r"[@#](?=\S)"  # mentions and hashtags
    r"|[:;](?=[^\s0-9])|(?<![0-9]):(?=[0-9])|8(?=-?\))"  # addresses, emoji and smilies
    r"|\.(?=[^\W\d_])"  # bare host names
)
_BREAKS = re.compile(r"[\x00-\x20\x7f-\x9f\u2028\u2029]+")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~&#$^{}]")
_LIST_MARK = re.compile(r"^ ?(?=[-+=])|^ ?[0-9]+(?=[.)])")
_NOT_ON_SMF = re.compile(r"[\u00ad\u200b\u2060-\u2064\u206a-\u206f\ufeff\ufff9-\ufffc]")
_ACTION = re.compile(r"/(?=me )", re.IGNORECASE)
"""SMF puts the poster's name in the place of `/me`."""


def one_line(text: str) -> str:
    return _BREAKS.sub(" ", text)


def for_bbcode(text: str) -> str:
    """BBCode has no standard escape, but no forum parses a tag that starts with ZWSP."""
    return _TRIGGERS.sub(rf"\g<0>{ZWSP}", one_line(text)).replace("[", f"[{ZWSP}")


def for_smf(text: str) -> str:
    """SMF turns ZWSP into U+FFFD, and also a word joiner that stands between two letters."""
    plain = for_bbcode(_NOT_ON_SMF.sub("", text)).replace(ZWSP, WORD_JOINER)
    return _ACTION.sub(f"/{WORD_JOINER}", plain)


def for_markdown(text: str) -> str:
    # Discourse reads BBCode too.
    return _LIST_MARK.sub(r"\g<0>\\", _MARKDOWN.sub(r"\\\g<0>", for_bbcode(text)))


def for_misago(text: str) -> str:
    """Python-Markdown shows a backslash unless it escapes its own syntax. "!(…)" is an image."""
    plain = re.sub(r"[~&<]|^ ?=|!(?= ?\()", rf"\g<0>{ZWSP}", for_bbcode(text))
    escaped = re.sub(r"[\\`*_\[\]>#]", r"\\\g<0>", plain)
    return re.sub(r"^ ?(?=[-+])|^ ?[0-9]+(?=[.)])", r"\g<0>\\", escaped)
