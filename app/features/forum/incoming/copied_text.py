"""Finds the posts in the plain text of a forum page, or in messages that a moderator lists."""

import re
from collections.abc import Collection
from itertools import dropwhile, pairwise, takewhile

from app.features.forum.commands import has_marker
from app.features.forum.incoming.paste import TOO_MUCH
from app.features.forum.incoming.pasted_post import PastedPost
from app.features.forum.markup import from_bbcode
from app.i18n import fold
from app.problems import TooLarge
from app.typed_text import find_named


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


# These match the forums' own English, Portuguese, Spanish and Italian.
_ICON_LABEL = (
    r"(?:(?:unread|new|nova|nuevo|nuovo) )?(?:post|mensagem|mensaje|messaggio)"
    r"(?: (?:não lida|sin leer|no leído|da leggere|non letto))? ?"
)
_BY = r"(?:by|por|da) "
_BYLINE = _pattern(rf"(?:{_ICON_LABEL})?{_BY}(?P<name>[^»]{{1,100}}?) »(?P<date>.*)")
_OTHER_BYLINE = _pattern(r"(?P<name>[^«»]{1,140}?) »(?P<date>.{0,60}\d:\d\d.*)")
_SENT = _pattern(r"(?:.{0,20}? ?)(?:sent|enviad[oa]|inviato)(?: \w+)?\s?:.{0,60}")
_HISTORY_AUTHOR = _pattern(rf"{_BY}(?P<name>.{{1,100}})")
_SENDER = _pattern(r"(?:from|de|da)\s?:\s*(?P<name>.{1,100})")
_RECIPIENT = _pattern(r"(?:to|para|a)\s?:")
_POST_COUNT = _pattern(r"(?:posts|mensagens|mensajes|messaggi|post)\s?:\s*[\d.,]+")
_QUOTE = _pattern(
    r"\s(?:wrote|escreveu|escribi[oó]|ha scritto)\s?:"
    r"|^(?:quote from|cita de|citação de|citazione)\b"
    r"|^(?:quote|citar?|citação)\s?:?$"
)
_CODE_CAPTION = _pattern(
    r"(?:php )?(?:code|código|codice)\s?:?"
    r"(?: ?\[?(?:select|selecionar|seleccionar|seleziona)[\w \[\]]{0,20})?"
)
_BUTTONS = _pattern(
    r"IP Address: Logged"
    r"|(?:(?:Email|PM|Website|Find|Rate|Edit|Delete|Reply|Quote|Report|Warn|Forward) ?){2,12}"
    r"(?:Purge Spammer)?"
)
"""MyBB's, below each post."""
_SMF_BUTTONS = _pattern(
    r"(?:quote|cita(?:r|ção)?|reply(?: to all)?|responder|rispondi)\n"
    r"(?:quote|cita(?:r|ção)?|quick edit|edi\w+ r[aá]pida|modifica veloce"
    r"|(?:more|mais|más|altro)[.…]+)"
)
"""The first two, which stand on a line each above the signature."""
_SMF_GROUP = _pattern(r"(?:global )?(?:a[dm]ministra|modera)[td]ore?(?: globale?)?")
_CLOCK = re.compile(r"\d:\d\d")
_EDIT_MARK = _pattern(r"(?:last edit|[uú]ltima (?:edição|modifica\w*))\s?:.*\d:\d\d.*")
_PRESENCE = re.compile(r"^(?:Online|Offline) | (?:Online|Offline|Away)$")
_LABEL = re.compile(r"[^\W\d][\w.'’-]*(?: [\w.'’-]+){0,2} ?:")
_PROFILE_LINES, _PROFILE_LINES_WITH_GAPS = 8, 40
_MOST_WORDS_IN_A_NAME = 6
MOST_LINES = 30_000


def posts_in_text(text: str, names: Collection[str]) -> list[PastedPost]:
    """Where the page has bylines or profiles, a bare name in a post does not begin another."""
    lines = [" ".join(line.split()) for line in from_bbcode(text).split("\n", MOST_LINES + 1)]
    # Tags and the rarer line ends make lines too.
    if len(lines) > MOST_LINES + 1:
        raise TooLarge(TOO_MUCH)
    lines = [line for line in lines if not _CODE_CAPTION.fullmatch(line)]
    if any(_BYLINE.match(line) or _OTHER_BYLINE.match(line) for line in lines):
        posts = _by_bylines(lines, names)
    else:
        posts = _by_names(lines, names)
    # Last first, since a stranger's name is among the lines that the post above will lose.
    for above, post in reversed([*pairwise([PastedPost(""), *posts])]):
        post.lines = [*takewhile(lambda line: not _BUTTONS.fullmatch(line), post.lines)]
        _remove_smf_frame(post, above)
    return posts if any(map(fold, posts[0].lines)) else posts[1:]


def _remove_smf_frame(post: PastedPost, above: PastedPost) -> None:
    """Keep what stands between the date and the buttons, whose "Quote" is no quote."""
    lines = post.lines
    pairs = enumerate(pairwise(lines))
    end = next((at for at, pair in pairs if _SMF_BUTTONS.fullmatch("\n".join(pair))), None)
    if end is None:
        return
    del lines[end:]
    if not post.author:
        post.author, post.is_sure = _smf_author(above.lines), False
    head = takewhile(lambda line: not has_marker(line), lines[:_PROFILE_LINES])
    dated = next((at for at, line in enumerate(head) if _CLOCK.search(line)), None)
    # A byline has already given the date.
    if dated is not None and not post.date:
        post.date = lines[dated][:60]
        post.lines = [*dropwhile(_EDIT_MARK.fullmatch, lines[dated + 1 :])]


def _smf_author(lines: list[str]) -> str:
    """A profile ends these lines: the name, perhaps a group, a gap, stars and a rank."""
    upwards = dropwhile(fold, dropwhile(lambda line: not line, lines[: -_PROFILE_LINES - 1 : -1]))
    return next((line for line in upwards if fold(line) and not _SMF_GROUP.fullmatch(line)), "")


def after_quote(post: PastedPost) -> list[str]:
    """The lines that may be quoted. Copied text shows where a quote begins, but not its end."""
    starts = (at for at, line in enumerate(post.lines) if _QUOTE.search(line))
    return [] if post.is_exact else post.lines[next(starts, len(post.lines)) :]


def _by_bylines(lines: list[str], names: Collection[str]) -> list[PastedPost]:
    """On a page with profiles, a byline without one may have been typed by the author above."""
    has_profiles = any(_POST_COUNT.fullmatch(line) for line in lines)
    posts, has_profile = [PastedPost("")], False
    for line in lines:
        if post := _byline(line, names):
            post.is_sure &= has_profile or not has_profiles or len(posts) == 1
            posts.append(post)
            has_profile = False
        elif _POST_COUNT.fullmatch(line):
            _take_profile(posts[-1].lines, names)
            has_profile = True
        else:
            posts[-1].lines.append(line)
    return posts


def _byline(line: str, names: Collection[str]) -> PastedPost | None:
    if found := _BYLINE.match(line):
        return PastedPost(found["name"], date=found["date"].strip()[:60])
    if not (found := _OTHER_BYLINE.match(line)):
        return None
    # In another language, only a player's name shows where the label ends.
    words = found["name"].split()[-_MOST_WORDS_IN_A_NAME:]
    endings = (" ".join(words[at:]) for at in range(len(words)))
    author = next((each for each in endings if find_named(each, names)), words[-1])
    return PastedPost(author, date=found["date"].strip()[:60], is_sure=False)


def _by_names(lines: list[str], names: Collection[str]) -> list[PastedPost]:
    has_profiles = any(_POST_COUNT.fullmatch(line) for line in lines)
    posts, before = [PastedPost("")], ""
    for line in lines:
        if sender := _SENDER.fullmatch(line):
            posts.append(PastedPost(sender["name"]))
        elif _SENT.fullmatch(before) and (sender := _HISTORY_AUTHOR.fullmatch(line)):
            del posts[-1].lines[-1:]
            date = before.partition(":")[2].strip()
            posts.append(PastedPost(sender["name"], date=date, is_in_history=True))
        elif _POST_COUNT.fullmatch(line):
            posts.append(_take_profile(posts[-1].lines, names))
        elif not has_profiles and (named := _named(line, names)):
            posts.append(named)
        elif not _RECIPIENT.match(line):
            # "Zed:" may begin the message of somebody who does not play.
            posts[-1].is_sure &= not _LABEL.fullmatch(line) or has_marker(line) or has_profiles
            posts[-1].lines.append(line)
        before = line
    return posts


def _take_profile(lines: list[str], names: Collection[str]) -> PastedPost:
    """Remove the profile, whose name is a few lines above the post count, and begin its post."""
    filled = [at for at in range(len(lines))[-_PROFILE_LINES_WITH_GAPS:] if fold(lines[at])]
    for between, place in enumerate(reversed(filled[-_PROFILE_LINES:])):
        author = _PRESENCE.sub("", lines[place])
        has_presence = author != lines[place]
        if has_presence or find_named(author, names) is not None:
            del lines[place:]
            # Further up, the name may be the last word of the post before a stranger's.
            return PastedPost(author, is_sure=has_presence or between <= 1)
    return PastedPost("")


def _named(line: str, names: Collection[str]) -> PastedPost | None:
    """Match a name before a colon, as a moderator types it above each message, or alone.

    A bare name comes from a page of unknown layout, on which a stranger's post cannot be found.
    """
    name, colon, rest = line.partition(":")
    if len(name) > 100 or find_named(name, names) is None:
        return None
    return PastedPost(name, [rest], is_sure=bool(colon))
