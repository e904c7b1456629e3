"""Saving and playing orders, and asking for the odds and offers of unsaved ones."""

from collections.abc import Sequence

from fastapi import Response

from app.engine import Action, AnyGame, Json, Mode, Refused, Speaker
from app.features.game_page.costs import obstacles_of, price_of
from app.features.game_page.reading import reading_of
from app.features.game_page.schemas import (
    Forecast,
    Immediate,
    Kept,
    OddsAsked,
    Played,
    ReadingAsked,
    ReadingOut,
    Remark,
    Saved,
    Sealed,
    Standing,
    Trial,
    mode_in,
)
from app.features.game_page.service import events_out, odds_of, replace_standing, revision_of
from app.i18n import msg
from app.orders import Entry, Reading, Status, check, describe_offers, write
from app.orders.naming import identify
from app.problems import BadOrders
from app.server.limits import rates
from app.server.limits.long_work import long_work
from app.server.play import LoadedGame, Seat
from app.server.play.history import last_event
from app.server.play.player_orders import play_actions, save_orders, standing_of
from app.server.web import PRACTICE, SANDBOX, SEAT_LINK, Context, allow, api_router, as_json
from app.server.web.errors import describe_refused
from app.server.web.write_batch import change_in_batch

router = api_router("Orders")


def _text_and_orders(orders: Sequence[Action], speaker: Speaker) -> Json:
    text = write(orders, speaker.lexicon, speaker.language)
    return {"text": text, "orders": [order.to_data() for order in orders]}


def _saved(game: LoadedGame, seat: Seat, speaker: Speaker) -> Saved:
    orders = _text_and_orders(game.orders_of(seat), speaker)
    return Saved(phase=game.match.window, ready=seat.ready, revision=seat.revision, **orders)


def _remarks(reading: Reading, speaker: Speaker) -> list[Remark]:
    return [
        Remark(line=each.line, text=each.text, reason=speaker.say(each.reason or ""))
        for each in reading.said
        if each.status is Status.REMARK
    ]


def _standing(game: LoadedGame, seat: Seat, speaker: Speaker) -> Kept:
    orders = standing_of(game, seat)
    return Kept(revision=revision_of(orders), **_text_and_orders(orders, speaker))


@router.get("/games/{game_id}/offers", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def read_offers(ctx: Context, game_id: int, fresh: bool = False) -> list[Json]:
    """Every order that the caller may add to those saved; with `fresh`, as if none were saved.

    An order is legal if it fits one of its offer's `branches`. `mode` says where to send it:
    `sealed` to /orders, `live` to /actions, `standing` to /standing.
    """
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        seat, speaker = ctx.require_seat(game), ctx.speaker(game)
        if game.window is None:
            return []
        drafts = {Mode.SEALED: game.orders_of(seat), Mode.STANDING: standing_of(game, seat)}
        return [
            offer
            for mode in Mode
            for offer in describe_offers(
                game.rules,
                game.match.state,
                seat.number,
                mode,
                [] if fresh else drafts.get(mode, []),
                speaker,
            )
        ]


@router.get("/games/{game_id}/orders", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def read_orders(ctx: Context, game_id: int) -> Saved:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        return _saved(game, ctx.require_seat(game), ctx.speaker(game))


@router.put(
    "/games/{game_id}/orders",
    response_model=Saved,
    dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)],
)
async def put_orders(ctx: Context, game_id: int, body: Sealed) -> Response:
    """Replaces the caller's orders. 422 lists each bad line and saves nothing; 409 if late."""

    def save(game: LoadedGame) -> Saved:
        seat, speaker = ctx.require_seat(game), ctx.speaker(game)
        reading = body.reading(game, seat, Mode.SEALED, speaker)
        entries = reading.entries if reading else None
        save_orders(game, seat, entries, phase=body.phase, ready=body.ready, revision=body.revision)
        saved = _saved(game, seat, speaker)
        saved.remarks = _remarks(reading, speaker) if reading else []
        return saved

    return as_json(await change_in_batch(ctx, game_id, save))


@router.post("/games/{game_id}/actions", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def post_actions(ctx: Context, game_id: int, body: Immediate) -> Played:
    """Plays immediate actions in order. If a later one is illegal, those before it stand."""

    def play(game: LoadedGame) -> Played:
        seat, viewer = ctx.require_seat(game), ctx.viewer(game)
        before = last_event(game, viewer)
        entries = body.required(game, seat, Mode.LIVE, ctx.speaker(game)).entries
        refused = play_actions(game, seat, entries, body.after, phase=body.phase)
        speaker = ctx.speaker(game)
        return Played(
            events=events_out(game, viewer, speaker, before),
            last_event=last_event(game, viewer),
            refused=describe_refused(refused, speaker),
        )

    return ctx.change_orders(game_id, play)


@router.get("/games/{game_id}/standing", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def read_standing(ctx: Context, game_id: int) -> Kept:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        return _standing(game, ctx.require_seat(game), ctx.speaker(game))


@router.put("/games/{game_id}/standing", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def put_standing(ctx: Context, game_id: int, body: Standing) -> Kept:
    """Replaces the plans, guards and Night orders that are kept for a later phase."""

    def save(game: LoadedGame) -> Kept:
        seat, speaker = ctx.require_seat(game), ctx.speaker(game)
        reading = body.required(game, seat, Mode.STANDING, speaker)
        replace_standing(game, seat, reading.entries, body.revision)
        kept = _standing(game, seat, speaker)
        kept.remarks = _remarks(reading, speaker)
        return kept

    return ctx.change_orders(game_id, save)


@router.post("/games/{game_id}/reading", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def ask_reading(ctx: Context, game_id: int, body: ReadingAsked) -> ReadingOut:
    """What each sentence of a text is understood to say. Nothing is saved or played."""
    ctx.require_caller()
    ctx.spend(rates.ODDS)
    with ctx.read_game(game_id) as game, long_work():
        seat, mode = ctx.require_seat(game), mode_in(game, body.mode)
        return reading_of(game, seat, mode, body.text, ctx.speaker(game), body.add)


@router.post("/games/{game_id}/odds", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def ask_odds(ctx: Context, game_id: int, body: OddsAsked) -> Forecast:
    """The exact chance of one order of a list, which is not saved. 422 if it is illegal."""
    ctx.require_caller()
    ctx.spend(rates.ODDS)
    with ctx.read_game(game_id) as game, long_work():
        seat, mode, speaker = ctx.require_seat(game), mode_in(game, body.mode), ctx.speaker(game)
        entries = body.required(game, seat, mode, speaker).entries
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
            price=price_of(game, view, orders, index, mode, speaker),
            obstacle=obstacles_of(game, seat, view, orders, mode, speaker)[index],
            route=list(game.rules.presenter.route(view, orders, index)),
        )


@router.post("/games/{game_id}/offers", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def ask_offers(ctx: Context, game_id: int, body: Trial) -> list[Json]:
    """Every order that could take the place of one order of a list, which is not saved."""
    ctx.require_caller()
    ctx.spend(rates.ODDS)
    with ctx.read_game(game_id) as game, long_work():
        seat, mode, speaker = ctx.require_seat(game), mode_in(game, body.mode), ctx.speaker(game)
        entries = body.required(game, seat, mode, speaker).entries
        place = _check_order(game.rules, body.chosen(entries))
        earlier = [each for each in entries if _check_order(game.rules, each) < place]
        state = game.match.state
        before = check(game.rules, state, seat.number, mode, earlier).accepted
        return describe_offers(game.rules, state, seat.number, mode, before, speaker)


def _check_order(rules: AnyGame, entry: Entry) -> tuple[int, int]:
    """The sort key by which orders are checked when they are saved."""
    return rules.rank(type(entry.action)) if entry.action else 0, entry.line
