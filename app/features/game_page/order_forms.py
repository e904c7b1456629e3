"""Giving orders through the page's plain forms."""

from fastapi import Response

from app.engine import Mode, Refused
from app.features.game_page.order_panels import orders_in, replace_standing
from app.features.game_page.pages import game_page
from app.orders import Entry, entries_of, read_form, read_text
from app.problems import BadOrders, no_such_page
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.server.play.player_orders import act, save_orders
from app.server.web import (
    PRACTICE,
    SANDBOX,
    Context,
    Fields,
    RequestContext,
    Submitted,
    allow,
    page_router,
    redirect,
)

router = page_router()

_FIELD = "order."
"""An order's own fields have this prefix, so they never clash with the form's."""


@router.post("/games/{game_id}/orders/{mode}", dependencies=[allow(SANDBOX, PRACTICE)])
def give_orders(ctx: Context, game_id: int, mode: str, form: Submitted) -> Response:
    """The form holds `text`, one order's fields, a place to `remove` or `raise`, or `ready`."""
    if mode not in tuple(Mode):
        raise no_such_page()
    ctx.require_caller()
    try:
        with ctx.change_game(game_id) as game:
            unplayed = _give(ctx, game, ctx.require_seat(game), Mode(mode), form)
    except Refused as error:
        with ctx.read_game(game_id) as game:
            return game_page(ctx, game, error, {mode: form.values})
    notice = unplayed[0].reason if unplayed else None
    table = ctx.keeping_seat(game, f"/games/{game_id}")
    return redirect(ctx, f"{table}#orders", notice, ctx.last_speaker)


def _give(
    ctx: RequestContext, game: LoadedGame, seat: Seat, mode: Mode, form: Fields
) -> list[Entry]:
    entries = _entries(ctx, game, seat, mode, form)
    if mode is Mode.LIVE:
        unplayed = act(game, seat, entries, form.number("after"))
        ctx.keep_names_of(game)
        return unplayed
    if mode is Mode.STANDING:
        replace_standing(game, seat, entries, form.number("revision"))
    else:
        ready = form["ready"] == "true" if "ready" in form else None
        phase, revision = form.number("phase") or 0, form.number("revision")
        save_orders(game, seat, entries, phase=phase, ready=ready, revision=revision)
    return []


def _entries(
    ctx: RequestContext, game: LoadedGame, seat: Seat, mode: Mode, form: Fields
) -> list[Entry]:
    """Changes apply to the list that the page showed, so a form sent twice counts once."""
    lexicon = ctx.speaker(game).lexicon
    if "text" in form:
        return read_text(game.rules, form["text"], lexicon)
    if "shown" not in form:
        entries = entries_of(orders_in(game, seat, mode))
    else:
        entries = read_text(game.rules, form["shown"], lexicon)
    if "remove" in form:
        return [entry for place, entry in enumerate(entries) if place != form.number("remove")]
    if (place := form.number("raise")) and place < len(entries):
        entries.insert(place - 1, entries.pop(place))
    own = {k.removeprefix(_FIELD): v for k, v in form.values.items() if k.startswith(_FIELD)}
    if own:
        added = read_form(game.rules, own, lexicon)
        added.line = len(entries) + 1
        if added.action is None:
            raise BadOrders([added])
        entries.append(added)
    return entries
