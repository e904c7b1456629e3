"""Takes orders from a forum without an API: the moderator pastes, previews and confirms."""

from datetime import timedelta
from hashlib import sha256

from sqlalchemy import select

from app.engine import Refused, Speaker
from app.features.forum import commands
from app.features.forum.adapters import DIALECTS
from app.features.forum.commands import Ask, is_chat, parse_ask, parse_public
from app.features.forum.incoming.final_read import is_overdue
from app.features.forum.incoming.history import key_of
from app.features.forum.incoming.member_orders import MemberOrders, other_phase
from app.features.forum.incoming.orders import Submission
from app.features.forum.incoming.page_parser import PastedPost, posts_in
from app.features.forum.members import linked_members, require_link
from app.features.forum.models import Link, ProcessedPost
from app.features.forum.outgoing.answers import entry_lines, private_note
from app.features.forum.schemas import MOST_POSTS, Answer, Confirmation, Found, Preview
from app.features.posts.document import Post
from app.i18n import msg
from app.orders import Status, phrase
from app.orders.syntax import first_word
from app.orders.tokens import storable
from app.problems import Conflict, TooLarge
from app.server.play import LoadedGame
from app.server.play.deadlines import require_in_play, reschedule
from app.typed_text import find_named

LONGEST_PASTE, _MOST_LINES = 1_000_000, 30_000
LONGEST_ORDERS = 60_000
"""Of all the posts that one paste orders with."""
_PLACE = "paste"
_PAGE = msg("Pasted text")


def require_pasted(game: LoadedGame) -> Link:
    link = require_link(game)
    if not link.is_pasted:
        raise Conflict(msg("This forum is read without pasting."))
    return link


def player_names(game: LoadedGame) -> set[str]:
    require_pasted(game)
    require_in_play(game)
    return {member.user_id or "" for _, member in linked_members(game)}


def parse_paste(text: str, names: set[str]) -> list[PastedPost]:
    """Call it outside any session."""
    if text.count("\n") > _MOST_LINES:
        raise TooLarge(msg("That is too much at once. Paste it in parts."))
    if len(text) > LONGEST_PASTE:
        raise TooLarge(msg("{field}: the limit is {n} characters.", field=_PAGE, n=LONGEST_PASTE))
    return posts_in(storable(text), names)


def preview(
    game: LoadedGame, page: list[PastedPost], speaker: Speaker, *, private: bool
) -> Preview:
    """`speaker` knows only public names, so that a paste cannot be used to probe a hand."""
    link = require_pasted(game)
    seats = {member.user_id or "": seat for seat, member in linked_members(game)}
    found: list[Found] = []
    ignored, length = [], 0
    for pasted in page[: 10 * MOST_POSTS]:
        text = "\n".join(pasted.lines)
        ask = parse_ask(text, game.rules.actions, private=private, noisy=not pasted.is_exact)
        if ask is None or ask == Ask(wants_status=True):
            continue
        length += sum(map(len, [*ask.lines, *ask.standing]))
        if length > LONGEST_ORDERS:
            raise TooLarge(msg("That is too much at once. Paste it in parts."))
        if is_chat(game, ask):
            continue
        if (seat := seats.get(find_named(pasted.author, seats) or "")) is None:
            ignored.append(pasted.author[:100] or "?")
            continue
        key = sha256(repr((seat.id, pasted.id or pasted.date, ask)).encode()).hexdigest()
        for_now, wrong_phase = other_phase(game, ask)
        # If a part is for the open phase, ticking the post must not save the rest.
        ask = for_now if for_now.lines or for_now.standing else ask
        text = ask.as_text(speaker.language)
        if len(found) == MOST_POSTS or len(text) > 20_000:
            raise TooLarge(msg("That is too much at once. Paste it in parts."))
        read, unread = _describe(game, ask, speaker)
        doubt = None
        if game.session.scalar(select(ProcessedPost.at).filter_by(game_id=game.id, post_id=key)):
            doubt = msg("You have confirmed this post before.")
        elif wrong_phase:
            doubt = wrong_phase
        elif pasted.has_quote:
            doubt = msg("This post quotes another. Remove the quoted orders before you tick it.")
        found.append(
            Found(
                seat=seat.number,
                text=text,
                key=key,
                author=pasted.author,
                date=pasted.date,
                read=read,
                not_understood=unread,
                doubt=doubt and speaker.say(doubt),
            )
        )
    names = list(dict.fromkeys(ignored))[:20]
    return Preview(phase=game.row.window, serial=link.pastes, posts=found, ignored=names)


def confirm(game: LoadedGame, given: Confirmation) -> list[Answer]:
    """Apply the chosen posts. They count as made before the deadline."""
    link = require_pasted(game)
    require_in_play(game)
    if given.phase != game.row.window:
        raise Conflict(msg("Too late: that phase is over."))
    if given.serial != link.pastes:
        raise Conflict(msg("Posts have been confirmed since this preview. Paste them again."))
    if sum(len(post.text) for post in given.posts) > 2 * LONGEST_ORDERS:
        raise TooLarge(msg("That is too much at once. Paste it in parts."))
    link.pastes += 1
    players = {seat.number: (seat, member) for seat, member in linked_members(game)}
    results = []
    for number, post in enumerate(given.posts):
        if post.seat not in players:
            raise Refused(msg("That seat has no forum name."))
        seat, member = players[post.seat]
        answer = _apply(MemberOrders(game, link, seat, member), str(number), storable(post.text))
        text = DIALECTS[link.kind].render(answer) if seat.account_id is None else ""
        results.append(Answer(seat=seat.number, to=member.name, text=text))
        record = ProcessedPost(game_id=game.id, place=_PLACE, post_id=post.key, digest="")
        record.user_id, record.window = member.user_id or "", given.phase
        record.at = record.read_at = game.now
        game.session.merge(record)
    if given.last and is_overdue(game):
        link.closing_at, link.may_close = game.now, True
        reschedule(game)
    return results


def _apply(orders: MemberOrders, key: str, text: str) -> Post:
    """Refusals also go to the seat's private log, which the moderator cannot read."""
    game, seat = orders.game, orders.seat
    deadline = game.row.deadline
    sent_at = min(game.now, deadline - timedelta(seconds=1)) if deadline else game.now
    game.log("forum", msg("The moderator has entered the orders that you posted."), to=seat.number)
    try:
        ask = parse_ask(text, game.rules.actions, private=True) or Ask()
        # Confirming a post again is sending it again, so each time has a key of its own.
        post = Submission(key_of(f"{_PLACE}{orders.link.pastes}", key), game.now, ask)
        result, answer = orders.apply(post, sent_at)
    except Refused as error:
        game.log("forum", error.reason, to=seat.number)
        return private_note(game, seat, error.reason)
    for entry in result.refused:
        notice = msg("“{text}” was refused: {reason}", text=entry.text[:120], reason=entry.reason)
        game.log("forum", notice, to=seat.number)
    return answer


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
