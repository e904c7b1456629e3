"""Questions about orders that are not saved."""

from collections.abc import Sequence

from pydantic import BaseModel, Field

from app.engine import Action, Json, Mode, Refused
from app.features.game_page.odds import OddsOut, odds_of
from app.features.game_page.order_api import Given
from app.i18n import msg
from app.orders import Entry, check, describe_offers
from app.orders.naming import identify
from app.problems import BadOrders
from app.server.limits import rates
from app.server.play.deadlines import require_in_play
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.server.web import PRACTICE, SANDBOX, Context, allow, api_router

router = api_router("Orders")


class Trial(Given):
    mode: Mode | None = Field(None, description="Left out: live in a live phase, else sealed")
    line: int | None = Field(None, ge=1, description="The order in question, from 1; or the last")

    def mode_in(self, game: LoadedGame) -> Mode:
        require_in_play(game)
        return self.mode or (Mode.LIVE if game.window and game.window.live else Mode.SEALED)

    def chosen(self, entries: Sequence[Entry]) -> Entry:
        if not entries:
            raise Refused(msg("No order was given."))
        line = self.line or entries[-1].line
        found = [entry for entry in entries if entry.line == line]
        if not found:
            raise Refused(msg("There is no order on line {n}.", n=line))
        if found[-1].action is None:
            raise BadOrders(found[-1:])
        return found[-1]


class OddsAsked(Trial):
    cards: list[str] = Field([], max_length=20, description="Cards to suppose played")


class Forecast(BaseModel):
    odds: OddsOut | None = Field(description="Null if no dice decide this order")
    remark: str | None = Field(description="Such as the earlier conquest that it depends on")


def _legal(game: LoadedGame, seat: Seat, mode: Mode, entries: Sequence[Entry]) -> list[Action]:
    return check(game.rules, game.match.state, seat.number, mode, entries).accepted


@router.post("/games/{game_id}/odds", dependencies=[allow(SANDBOX, PRACTICE)])
def ask_odds(ctx: Context, game_id: int, body: OddsAsked) -> Forecast:
    """The exact chance of one order of a list, which is not saved. 422 if it is illegal."""
    ctx.require_caller()
    ctx.spend(rates.ODDS)
    with ctx.read_game(game_id) as game:
        seat, mode, speaker = ctx.require_seat(game), body.mode_in(game), ctx.speaker(game)
        entries = body.required(game, speaker)
        chosen = body.chosen(entries)
        entries = [chosen] if mode is Mode.LIVE else entries
        checked = check(game.rules, game.match.state, seat.number, mode, entries)
        orders = checked.accepted
        index = next((at for at, order in enumerate(orders) if order is chosen.action), None)
        if index is None and checked.refused:
            raise BadOrders(
                [e for e in checked.refused if e.line == chosen.line] or checked.refused
            )
        if index is None:
            return Forecast(odds=None, remark=None)
        if body.cards and "card" not in speaker.lexicon:
            raise Refused(msg("{field}: this does not apply here.", field="cards"))
        cards = [str(identify(speaker.lexicon, "card", card[:200])) for card in body.cards]
        view = game.view(ctx.viewer(game))
        remark = game.rules.presenter.remark(view, orders, index)
        return Forecast(
            odds=odds_of(game, view, orders, index, speaker, cards),
            remark=speaker.say(remark) if remark else None,
        )


@router.post("/games/{game_id}/offers", dependencies=[allow(SANDBOX, PRACTICE)])
def ask_offers(ctx: Context, game_id: int, body: Trial) -> list[Json]:
    """Every order that could take the place of one order of a list, which is not saved."""
    ctx.require_caller()
    ctx.spend(rates.ODDS)
    with ctx.read_game(game_id) as game:
        seat, mode, speaker = ctx.require_seat(game), body.mode_in(game), ctx.speaker(game)
        entries = body.required(game, speaker)
        place = _turn_of(body.chosen(entries))
        before = _legal(game, seat, mode, [e for e in entries if _turn_of(e) < place])
        return describe_offers(game.rules, game.match.state, seat.number, mode, before, speaker)


def _turn_of(entry: Entry) -> tuple[int, int]:
    """When saving would check it."""
    return entry.action.rank if entry.action else 0, entry.line
