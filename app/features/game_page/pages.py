"""The game page."""

import re
from collections.abc import Sequence
from itertools import islice

from fastapi import Response
from markupsafe import Markup

from app.engine import Action, Event, Json, Line, Mode, Refused
from app.features.game_page.change_marker import mark_of
from app.features.game_page.order_panels import disclosures, orders_in, pads_of, widest
from app.problems import BadOrders
from app.server.play.history import events_of, last_event, log_of, sections, window_row
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import Seat
from app.server.play.records import game_commitment, window_commitment
from app.server.web import PRACTICE, SANDBOX, Context, RequestContext, allow, page, page_router
from app.server.web.errors import status_of

router = page_router()

_PHASES_REPORTED = 2
_PHASES_SEARCHED = 6
_LATEST_EVENTS = 3


@router.get("/games/{game_id}", dependencies=[allow(SANDBOX, PRACTICE)])
def show_game(ctx: Context, game_id: int) -> Response:
    with ctx.read_game(game_id) as game:
        return game_page(ctx, game)


def game_page(
    ctx: RequestContext, game: LoadedGame, error: Refused | None = None, sent: Json | None = None
) -> Response:
    """With `sent`, a form's values by mode, a refused form comes back as it was filled."""
    seat, speaker = game.seat_of(ctx.account_id), ctx.speaker(game)
    shared = {
        "game": game,
        "seat": seat,
        "mark": mark_of(ctx, game),
        "commitment": game_commitment(game),
        "error": error and error.reason,
    }
    status = status_of(error) if error else 200
    if not game.has_started:
        return page(ctx, "game_page/waiting.html", speaker, status, **shared)
    viewer, presenter = ctx.viewer(game), game.rules.presenter
    view = game.view(viewer)
    pads = pads_of(game, seat, view, speaker) if seat else []
    orders = _planned(game, seat) if seat and pads else []
    reports = _reports(ctx, game)
    events: list[Event] = next((each["events"] for each in reports if each["sections"]), [])
    picture = presenter.draw(view, speaker, events=events, orders=orders)
    return page(
        ctx,
        "game_page/game.html",
        speaker,
        status,
        **shared,
        view=view,
        picture=Markup(picture),
        is_tall=_is_tall(picture),
        pads=pads,
        preview={
            place: {"name": speaker.name("territory", place), "armies": armies}
            for place, armies in (presenter.preview(view, orders) if pads else {}).items()
        },
        reports=reports,
        latest=_latest(game, events),
        disclosed=disclosures(game, ctx.account_id, view, speaker),
        last_event=last_event(game, viewer),
        phase_commitment=window_commitment(game, game.row.window),
        refused=error.refused if isinstance(error, BadOrders) else [],
        sent=sent or {},
        widest=widest,
        # The page's own script asks for it again, and has no use for the plain forms.
        plain="x-refresh" not in ctx.request.headers,
    )


def _is_tall(picture: str) -> bool:
    size = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', picture)
    return size is not None and float(size[2]) > float(size[1])


def _planned(game: LoadedGame, seat: Seat) -> list[Action]:
    """Where play is live, a plan for the coming turn is kept among the standing orders."""
    is_live = game.window is not None and game.window.live
    sealed = orders_in(game, seat, Mode.SEALED)
    return sealed or (orders_in(game, seat, Mode.STANDING) if is_live else [])


def _latest(game: LoadedGame, events: Sequence[Event]) -> list[Line]:
    """In live play, the last things that happened, so that a roll is seen where it was ordered."""
    if game.window is None or not game.window.live:
        return []
    told = (game.rules.presenter.describe(event) for event in reversed(events))
    newest_first = list(islice(filter(None, told), _LATEST_EVENTS))
    return [line for lines in reversed(newest_first) for line in lines]


def _reports(ctx: RequestContext, game: LoadedGame) -> list[Json]:
    """The latest phases in which something happened, newest first."""
    viewer, newest = ctx.viewer(game), game.row.window
    found: list[Json] = []
    for number in range(newest, max(-1, newest - _PHASES_SEARCHED), -1):
        events, log = events_of(game, viewer, number), log_of(game, viewer, number, number)
        told = sections(game, events)
        if told or log:
            window = window_row(game, max(number, 1))
            title = game.phase_title(window.name, window.turn)
            found.append({"title": title, "events": events, "sections": told, "log": log})
        if len(found) == _PHASES_REPORTED:
            break
    return found
