"""What a text would do if it were saved or played, for the order box and the API."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from app.engine import Action, Mode, Refused, Speaker
from app.features.game_page.schemas import ClauseOut, ReadingOut
from app.i18n import Message, msg
from app.orders import Entry, Position, Said, Status, check, sentence, write
from app.orders.hints import example_like
from app.orders.prose.wording import fixed_sentences
from app.orders.text import MOST_HINTS
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import read_typed

MOST_CANDIDATES = 6
MOST_WORDED = 40
"""Later orders of a message are shown as commands, which are quicker to write."""


def reading_of(
    game: LoadedGame, seat: Seat, mode: Mode, text: str, speaker: Speaker, add: bool = False
) -> ReadingOut:
    reading = read_typed(game, seat, mode, text, adds=add)
    entries = reading.entries
    # A later live action is judged only when its turn comes.
    judged = entries[:1] if mode is Mode.LIVE else entries
    checked = check(game.rules, game.match.state, seat.number, mode, judged)
    faults = {id(each.action): each.reason for each in checked.refused if each.action}
    said = [_judged(each, faults.get(id(each.action))) for each in reading.said]
    position = Position(game.match.state, seat.number, mode)
    # An example takes the place of its whole sentence, which must hold no other order.
    counts = Counter((each.line, each.text) for each in said)
    illegal = [(e, e.action) for e in said if e.action and e.reason and counts[e.line, e.text] == 1]
    for each, order in illegal[:MOST_HINTS]:
        each.example = example_like(order, game.rules, speaker.lexicon, position, checked.accepted)
    said += [_stranded(each, speaker) for each in checked.refused if not each.text]
    orders = [e.action for e in entries if e.action] if mode is Mode.LIVE else checked.accepted
    is_read = all(entry.action for entry in entries) and not checked.refused
    clauses = [_clause(game, each, speaker, at < MOST_WORDED) for at, each in enumerate(said)]
    unclear = (pair for pair in zip(said, clauses, strict=True) if pair[0].candidates)
    for each, clause in islice(unclear, 1):
        clause.readings = _cancellations(game, seat, mode, each.candidates, speaker)
        clause.status = Status.QUESTION if clause.readings else clause.status
    return ReadingOut(
        clauses=clauses,
        ok=is_read and (mode is not Mode.LIVE or bool(orders)),
        orders=[order.to_data() for order in orders],
        text=write(orders, speaker.lexicon, speaker.language),
    )


def _cancellations(
    game: LoadedGame, seat: Seat, mode: Mode, orders: Sequence[Action], speaker: Speaker
) -> list[str]:
    """For each saved order, a sentence that is read as cancelling it alone."""
    found = []
    for order in orders[:MOST_CANDIDATES]:
        text = fixed_sentences("cancel-one")[speaker.language].format(
            order=sentence(order, speaker, game.rules)
        )
        with suppress(Refused):
            said = read_typed(game, seat, mode, text, adds=True).said
            if [(each.status, each.action) for each in said] == [(Status.CANCEL, order)]:
                found.append(text)
    return list(dict.fromkeys(found))


def _judged(said: Said, fault: Message | None) -> Said:
    is_refused = fault and said.status is Status.ORDER
    return replace(said, status=Status.REFUSED, reason=fault) if is_refused else said


def _stranded(entry: Entry, speaker: Speaker) -> Said:
    """A saved order that the text makes illegal."""
    text = write([entry.action] if entry.action else [], speaker.lexicon, speaker.language)
    return Said(entry.line, text, Status.REFUSED, entry.action, entry.reason)


def _clause(game: LoadedGame, said: Said, speaker: Speaker, is_worded: bool) -> ClauseOut:
    understood = None
    if said.action and is_worded:
        understood = sentence(said.action, speaker, game.rules)
    elif said.action:
        understood = write([said.action], speaker.lexicon, speaker.language)
    if said.status is Status.CANCEL:
        understood = speaker.say(msg("Cancelled: {order}", order=understood))
    elif said.status is Status.PASS:
        understood = speaker.say(msg("No orders."))
    return ClauseOut(
        line=said.line,
        text=said.text,
        status=said.status,
        understood=understood,
        order=said.action.to_data() if said.action else None,
        reason=speaker.say(said.reason) if said.reason else None,
        example=sentence(said.example, speaker, game.rules) if said.example else None,
        readings=[
            "; ".join(sentence(order, speaker, game.rules) for order in each)
            for each in (said.readings if is_worded else ())
        ],
    )
