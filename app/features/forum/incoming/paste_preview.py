"""Shows the moderator who ordered what in a pasted page. It changes nothing."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from sqlalchemy import select

from app.engine import Refused, Speaker
from app.engine.characters import storable
from app.features.forum import commands
from app.features.forum.commands import Ask, is_chat, parse_ask, parse_public
from app.features.forum.incoming.copied_text import MOST_LINES, after_quote
from app.features.forum.incoming.member_orders import other_phase
from app.features.forum.incoming.page_parser import posts_in
from app.features.forum.incoming.paste import (
    LONGEST_ORDERS,
    TOO_MUCH,
    require_pasted,
    seats_by_name,
)
from app.features.forum.incoming.pasted_post import PastedPost
from app.features.forum.models import ProcessedPost
from app.features.forum.outgoing.answers import entry_lines
from app.features.forum.schemas import MOST_POSTS, Found, Preview, Skipped
from app.i18n import Message, msg
from app.orders import Status, phrase
from app.orders.syntax import first_word
from app.problems import TooLarge
from app.server.play import LoadedGame, Seat
from app.typed_text import find_named, name_key

LONGEST_PASTE = 1_000_000
_MOST_READ = 10 * MOST_POSTS
_EXCERPT = 200
_PAGE = msg("Pasted text")


def parse_paste(texts: Sequence[str], names: set[str]) -> list[PastedPost]:
    """Call it outside any session."""
    if sum(text.count("\n") for text in texts) > MOST_LINES:
        raise TooLarge(TOO_MUCH)
    if sum(map(len, texts)) > LONGEST_PASTE:
        raise TooLarge(msg("{field}: the limit is {n} characters.", field=_PAGE, n=LONGEST_PASTE))
    posts = [post for text in texts for post in posts_in(storable(text), names)]
    if len(posts) > _MOST_READ:
        raise TooLarge(TOO_MUCH)
    return posts


def preview(
    game: LoadedGame, page: list[PastedPost], speaker: Speaker, *, private: bool
) -> Preview:
    """`speaker` knows only public names, so that a paste cannot be used to probe a hand."""
    link, seats, length = require_pasted(game), seats_by_name(game), 0
    found: list[Found] = []
    skipped: list[Skipped] = []
    ignored: list[str] = []
    for pasted in page:
        name = find_named(pasted.author, seats) if pasted.author else None
        ask, lacks_marker = _ask_in(game, pasted.lines, private, not pasted.is_exact), False
        if ask is None and name and not private:
            ask = _ask_in(game, pasted.lines, True, not pasted.is_exact)
            ask = replace(ask, clears=False) if ask and ask.lines else None
            lacks_marker = game.options.marker == "required"
        length += sum(map(len, [*ask.lines, *ask.standing])) if ask else 0
        if length > LONGEST_ORDERS:
            raise TooLarge(TOO_MUCH)
        if ask is None or is_chat(game, ask):
            skipped.append(_skipped(pasted, speaker.say(msg("No orders."))))
        elif name is None:
            ignored.append(pasted.author[:100] or "?")
            reason = msg("It has orders, but no seat has its author's name.")
            skipped.append(_skipped(pasted, speaker.say(reason)))
        elif len(found) == MOST_POSTS:
            raise TooLarge(TOO_MUCH)
        else:
            doubt = _doubt(game, pasted, name, lacks_marker)
            found.append(_found(game, seats[name], pasted, ask, doubt, speaker))
    names = list(dict.fromkeys(ignored))[:20]
    return Preview(
        phase=game.row.window, serial=link.pastes, posts=found, ignored=names, skipped=skipped
    )


def _ask_in(game: LoadedGame, lines: list[str], private: bool, noisy: bool) -> Ask | None:
    ask = parse_ask("\n".join(lines), game.rules.actions, private=private, noisy=noisy)
    return None if ask == Ask(wants_status=True) else ask


def _skipped(pasted: PastedPost, reason: str) -> Skipped:
    text = " ".join(" ".join(pasted.lines).split())
    excerpt = text if len(text) <= _EXCERPT else text[:_EXCERPT] + "…"
    return Skipped(author=pasted.author[:100], date=pasted.date, excerpt=excerpt, reason=reason)


def _doubt(game: LoadedGame, pasted: PastedPost, name: str, lacks_marker: bool) -> Message | None:
    if not pasted.is_sure or name_key(pasted.author) != name:
        return msg("It is not certain who wrote this. Look at the forum before you tick it.")
    if pasted.is_outdated:
        return msg("Its author has sent a newer message.")
    if _ask_in(game, after_quote(pasted), True, True):
        return msg("This post quotes another. Remove the quoted orders before you tick it.")
    if lacks_marker:
        return msg("This post is not headed as orders. Tick it only if it was meant so.")
    return None


def _found(
    game: LoadedGame,
    seat: Seat,
    pasted: PastedPost,
    ask: Ask,
    doubt: Message | None,
    speaker: Speaker,
) -> Found:
    key = sha256(repr((seat.id, pasted.id or pasted.date, ask)).encode()).hexdigest()
    for_now, wrong_phase = other_phase(game, ask)
    # If a part is for the open phase, ticking the post must not save the rest.
    ask = for_now if for_now.lines or for_now.standing else ask
    text = ask.as_text(speaker.language)
    if len(text) > 20_000:
        raise TooLarge(TOO_MUCH)
    read, unread = _describe(game, ask, speaker)
    doubt = wrong_phase or doubt
    if game.session.scalar(select(ProcessedPost.at).filter_by(game_id=game.id, post_id=key)):
        doubt = msg("You have confirmed this post before.")
    return Found(
        seat=seat.number,
        text=text,
        key=key,
        author=pasted.author[:200],
        date=pasted.date,
        read=read,
        not_understood=unread,
        doubt=doubt and speaker.say(doubt),
    )


def _describe(game: LoadedGame, ask: Ask, speaker: Speaker) -> tuple[list[str], list[str]]:
    """Return the lines that parse and those that do not, without checking the rules."""
    try:
        said = [
            each for lines in (ask.lines, ask.standing) for each in parse_public(game, lines).said
        ]
    except Refused as error:
        return [], [speaker.say(error.reason)]
    # What only the seat's own offers can complete is repeated as it was typed.
    read = [
        phrase(each.action, speaker) if each.action else f"“{each.text[:120]}”"
        for each in said
        if each.action or each.needs_position or each.status is Status.PASS
    ]
    flags = {
        commands.NONE: ask.clears or ask.clears_standing,
        commands.READY: ask.ready is True,
        commands.NOT_READY: ask.ready is False,
    }
    read += [first_word(source, speaker.language) for source, is_set in flags.items() if is_set]
    return read, entry_lines(
        game, [e.entry for e in said if e.entry and not (e.action or e.needs_position)], speaker
    )
