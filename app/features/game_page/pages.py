"""The game page, and the order forms that work without JavaScript."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Action, Event, Json, Mode, Refused, Speaker, with_players
from app.features.game_page.card_choices import CardChoices
from app.features.game_page.change_marker import mark_of
from app.features.game_page.examples import example_orders, worded
from app.features.game_page.order_forms import Outcome, refilled, submit
from app.features.game_page.order_panels import (
    disclosures,
    holdings_of,
    merged_input,
    order_panels_of,
)
from app.features.game_page.service import orders_in, percent
from app.features.game_page.text_form import Answer
from app.features.playback.reports import latest_lines, latest_rolls, recent_reports, verdict_lines
from app.problems import BadOrders, no_such_page
from app.referee.sample_deal import names_in
from app.server.play import BrokenGame, LoadedGame, Seat
from app.server.play.faults import PAUSED_BY_ERROR, UNREADABLE, pause_on_error
from app.server.play.history import (
    last_event,
)
from app.server.play.records import game_commitment, window_commitment
from app.server.web import (
    PRACTICE,
    SANDBOX,
    SEAT_LINK,
    Context,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()


@router.get("/games/{game_id}", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def show_game(ctx: Context, game_id: int) -> Response:
    try:
        with ctx.read_game(game_id) as game:
            return game_page(ctx, game)
    except BrokenGame as error:
        reason = PAUSED_BY_ERROR if pause_on_error(ctx.site, game_id, error) else UNREADABLE
        return page(ctx, "game_page/broken.html", title=error.title, reason=reason)


def game_page(
    ctx: RequestContext,
    game: LoadedGame,
    error: Refused | None = None,
    sent: Json | None = None,
    answer: Answer | None = None,
    asks: bool = False,
) -> Response:
    """`sent` holds a refused form's values by mode, to fill the form in again."""
    seat, speaker = game.seat_of(ctx.account_id), ctx.speaker(game)
    shared = {
        "game": game,
        "seat": seat,
        "mark": mark_of(ctx, game),
        "commitment": game_commitment(game),
        "error": error and error.reason,
    }
    status = status_of(error) if error else 422 if answer and not answer.ok else 200
    if not game.has_started:
        # The settings may name places, such as a starting site.
        speaker = Speaker(ctx.language, with_players(names_in(game.rules), game.players))
        return page(ctx, "game_page/waiting.html", speaker, status, **shared)
    viewer, presenter = ctx.viewer(game), game.rules.presenter
    view = game.view(viewer)
    order_panels = order_panels_of(game, seat, view, speaker) if seat else []
    orders = _orders_to_draw(game, seat) if seat and order_panels else []
    reports = recent_reports(ctx, game)
    events: list[Event] = next((each["events"] for each in reports if each["sections"]), [])
    card_table = presenter.card_table(view)
    picture = presenter.draw(view, speaker, events=events, orders=orders)
    return page(
        ctx,
        "game_page/game.html",
        speaker,
        status,
        **shared,
        view=view,
        card_table=card_table,
        rolls=latest_rolls(game, events) if card_table and game.window else [],
        picture=Markup(picture),
        key=[(Markup(each.icon), each.text) for each in presenter.key(view, speaker)],
        goal=presenter.goal(view, seat.number) if seat and game.window and not seat.out else None,
        order_panels=order_panels,
        card_choices=CardChoices(game, seat, order_panels) if seat and game.window else None,
        preview={
            place: {"name": speaker.name("territory", place), "armies": armies}
            for place, armies in (presenter.preview(view, orders) if order_panels else {}).items()
        },
        reports=reports,
        latest=latest_lines(game, events),
        verdict=verdict_lines(game, events),
        percent=percent,
        disclosed=disclosures(game, ctx.account_id, view, speaker),
        last_event=last_event(game, viewer),
        phase_commitment=window_commitment(game, game.row.window),
        refused=error.refused if isinstance(error, BadOrders) else [],
        sent=sent or {},
        answer=answer,
        asks=asks,
        holdings=holdings_of(game, seat, view, speaker),
        merged_input=merged_input,
        # The page's script sends this header when it refreshes, and needs no HTML forms.
        plain="x-refresh" not in ctx.request.headers,
    )


def _orders_to_draw(game: LoadedGame, seat: Seat) -> list[Action]:
    """The sealed orders or, in a live phase, the next turn's plan from the standing orders."""
    is_live = game.window is not None and game.window.live
    sealed = orders_in(game, seat, Mode.SEALED)
    return sealed or (orders_in(game, seat, Mode.STANDING) if is_live else [])


@router.get("/games/{game_id}/examples/{mode}", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def show_order_examples(ctx: Context, game_id: int, mode: str) -> Response:
    if mode not in tuple(Mode):
        raise no_such_page()
    with ctx.read_game(game_id) as game:
        orders, speaker = (
            example_orders(game, ctx.require_seat(game), Mode(mode)),
            ctx.speaker(game),
        )
        examples = [worded(game, order, speaker) for order in orders]
        return page(ctx, "game_page/examples.html", speaker, game=game, examples=examples)


@router.post("/games/{game_id}/orders/{mode}", dependencies=[allow(SANDBOX, PRACTICE, SEAT_LINK)])
def give_orders(ctx: Context, game_id: int, mode: str, form: Submitted) -> Response:
    if mode not in tuple(Mode):
        raise no_such_page()
    ctx.require_caller()

    def give(game: LoadedGame) -> tuple[Outcome, str]:
        return submit(ctx, game, Mode(mode), form), ctx.with_seat(game, f"/games/{game_id}")

    try:
        outcome, path = ctx.change_orders(game_id, give)
    except Refused as error:
        with ctx.read_game(game_id) as game:
            return game_page(ctx, game, error, refilled(Mode(mode), form))
    if outcome.needs_page:
        with ctx.read_game(game_id) as game:
            return game_page(ctx, game, None, outcome.unsent, outcome.answer, outcome.asks)
    notice = outcome.unplayed[0].reason if outcome.unplayed else None
    return redirect(ctx, f"{path}#orders", notice, ctx.last_speaker)
