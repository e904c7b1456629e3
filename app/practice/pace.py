"""With no clock, a practice game waits only while its player has something to do."""

from app.engine import Mode, Offer
from app.play import signals
from app.play.deadlines import reschedule
from app.play.room import Room
from app.play.stepping import play
from app.play.tables import RUNNING, Seat
from app.referee.inputs import End
from app.referee.match import Step

# They bound what one game can store.
MOST_PHASES = 3000
MOST_EVENTS = 50_000


@signals.stepped.in_practice
def _pass_if_idle(room: Room, step: Step) -> None:
    for seat in room.seats:
        if seat.is_present and seat.awaited and not seat.acted:
            seat.ready = not _has_a_choice(room, seat)
    reschedule(room)
    if _is_spent(room) and room.row.status == RUNNING:
        room.row.due_at = room.now


def _has_a_choice(room: Room, seat: Seat) -> bool:
    rules, state = room.rules, room.match.state
    offers = (
        rules.offer(state, seat.number, kind, mode, ())
        for mode in (Mode.SEALED, Mode.LIVE)
        for kind in rules.actions
    )
    return any(isinstance(offer, Offer) and not offer.is_empty() for offer in offers)


@signals.reviewing.in_practice
def _end_if_spent(room: Room) -> None:
    if room.row.status == RUNNING and _is_spent(room):
        play(room, End([]))


@signals.reseated.in_practice
def _end_if_left(room: Room, seat: Seat) -> None:
    _end_if_spent(room)


def _is_spent(room: Room) -> bool:
    is_long = room.row.window > MOST_PHASES or max(room.row.heard.values()) > MOST_EVENTS
    return is_long or not any(seat.is_present for seat in room.seats)
