"""Making a sandbox. Only a view crosses from the real game, never its state or its secret."""

import secrets
from dataclasses import dataclass

from sqlalchemy.orm import Session

from app.engine import Action, AnyGame, Effects, Json, Mode
from app.engine.dice import salt_of
from app.features.sandbox.models import Origin
from app.features.sandbox.retention import require_space
from app.i18n import msg
from app.orders import action_from, check, entries_of
from app.problems import Conflict
from app.referee.match import DEAL, Match, Step
from app.server.limits import rates
from app.server.play.deadlines import require_in_play
from app.server.play.history import orders_given, view_at, window_row
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.server.play.options import Options
from app.server.play.seats import create_game
from app.server.play.steps import record_deal
from app.server.web import RequestContext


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


def make_sandbox(ctx: RequestContext, game_id: int, phase: int | None) -> LoadedGame:
    """From the table as it stands, or as `phase` opened."""
    maker = ctx.require_caller().id
    ctx.spend(rates.GAMES)
    with ctx.read_game(game_id) as source:
        seen = _seen(ctx, source, phase)
    with ctx.site.db.write() as session:
        require_space(session, maker)
        game = _set_up(ctx, session, maker, seen)
        session.add(Origin(game_id=game.id, source_id=game_id, source_window=seen.window))
        if seen.seat is not None and game.window and not game.window.live:
            game.driven = game.seats[seen.seat]
    return game


def _seen(ctx: RequestContext, game: LoadedGame, phase: int | None) -> Seen:
    viewer, rules = ctx.viewer(game), game.rules
    if phase is None:
        require_in_play(game)
    window = window_row(game, game.row.window if phase is None else phase)
    if window.name is None:
        raise Conflict(msg("The game is over."))
    view = game.view(viewer) if phase is None else view_at(game, viewer, phase)
    orders = {
        seat: [action_from(rules, data) for data in given]
        for seat, given in orders_given(game, viewer, window.number).items()
    }
    position = rules.to_position(view, game.players)
    return Seen(rules, game.row.title, game.players, window.number, position, orders, viewer.seat)


def _set_up(ctx: RequestContext, session: Session, maker: int, seen: Seen) -> LoadedGame:
    options = Options(seats=len(seen.players), public=False, early=False, talk="none")
    game = create_game(ctx.site, session, maker, seen.title, seen.rules, options)
    row = game.row
    row.maker_id, row.moderators = maker, []
    row.seats = [
        Seat(number=number, name=name, phrase=secrets.token_hex(8))
        for number, name in enumerate(seen.players)
    ]
    row.salt, row.started_at = salt_of(seat.phrase for seat in row.seats), game.now
    session.flush()
    secret = bytes.fromhex(row.secret)
    fx = Effects.for_window(secret, row.salt, DEAL)
    state = seen.rules.from_position(seen.position, seen.players, fx)
    game.match = Match(seen.rules, state, secret, row.salt)
    record_deal(game, Step(DEAL, [], [], turned=True))
    for number, orders in seen.orders.items() if game.window else ():
        if legal := check(seen.rules, state, number, Mode.SEALED, entries_of(orders)).accepted:
            seat = game.seats[number]
            seat.orders, seat.revision = [order.to_data() for order in legal], 1
    return game
