"""Making a sandbox. Only a view crosses from the real game, never its state or its secret."""

import secrets
from dataclasses import dataclass

from sqlalchemy.orm import Session

from app.engine import Action, AnyGame, Effects, Json, Mode
from app.engine.dice import salt_of
from app.i18n import msg
from app.limits import rates
from app.orders import action_from, check, entries_of
from app.play.deadlines import require_in_play
from app.play.history import orders_given, view_at, window_row
from app.play.options import Options
from app.play.room import Room
from app.play.seating import create_game
from app.play.stepping import record_deal
from app.play.tables import Seat
from app.problems import Conflict
from app.referee.match import DEAL, Match, Step
from app.sandbox.keeping import require_space
from app.sandbox.tables import Origin
from app.web import Visit


@dataclass(frozen=True, slots=True)
class Seen:
    """All that one reader knows of a game at one moment."""

    rules: AnyGame
    title: str
    players: list[str]
    window: int
    position: Json
    orders: dict[int, list[Action]]
    seat: int | None


def make_sandbox(visit: Visit, game_id: int, phase: int | None) -> Room:
    """From the table as it stands, or as `phase` opened."""
    maker = visit.require_caller().id
    visit.spend(rates.GAMES)
    with visit.reading(game_id) as source:
        seen = _seen(visit, source, phase)
    with visit.site.db.write() as session:
        require_space(session, maker)
        room = _set_up(visit, session, maker, seen)
        session.add(Origin(game_id=room.id, source_id=game_id, source_window=seen.window))
        if seen.seat is not None and room.window and not room.window.live:
            room.driven = room.seats[seen.seat]
    return room


def _seen(visit: Visit, room: Room, phase: int | None) -> Seen:
    viewer, rules = visit.viewer(room), room.rules
    if phase is None:
        require_in_play(room)
    window = window_row(room, room.row.window if phase is None else phase)
    if window.name is None:
        raise Conflict(msg("The game is over."))
    view = room.view(viewer) if phase is None else view_at(room, viewer, phase)
    orders = {
        seat: [action_from(rules, data) for data in given]
        for seat, given in orders_given(room, viewer, window.number).items()
    }
    position = rules.to_position(view, room.players)
    return Seen(rules, room.row.title, room.players, window.number, position, orders, viewer.seat)


def _set_up(visit: Visit, session: Session, maker: int, seen: Seen) -> Room:
    options = Options(seats=len(seen.players), public=False, early=False, talk="none")
    room = create_game(visit.site, session, maker, seen.title, seen.rules, options)
    row = room.row
    row.maker_id, row.moderators = maker, []
    row.seats = [
        Seat(number=number, name=name, phrase=secrets.token_hex(8))
        for number, name in enumerate(seen.players)
    ]
    row.salt, row.started_at = salt_of(seat.phrase for seat in row.seats), room.now
    session.flush()
    secret = bytes.fromhex(row.secret)
    fx = Effects.for_window(secret, row.salt, DEAL)
    state = seen.rules.from_position(seen.position, seen.players, fx)
    room.match = Match(seen.rules, state, secret, row.salt)
    record_deal(room, Step(DEAL, [], [], turned=True))
    for number, orders in seen.orders.items() if room.window else ():
        if legal := check(seen.rules, state, number, Mode.SEALED, entries_of(orders)).accepted:
            seat = room.seats[number]
            seat.orders, seat.revision = [order.to_data() for order in legal], 1
    return room
