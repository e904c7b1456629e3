"""The Decks tab of a game."""

from typing import Any

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused, Speaker
from app.engine.decoding import decode_upload
from app.features.fellowship_decks import service
from app.games.fellowship.cards import face
from app.games.fellowship.decks import checking, reading
from app.games.fellowship.names import Names
from app.games.fellowship.settings import FellowshipSettings
from app.games.fellowship.sides import SIDE_NAMES
from app.i18n import msg, nmsg
from app.problems import BadOrders, Forbidden, NotFound, Unauthenticated
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.play import OPEN, LoadedGame
from app.server.web import (
    PRACTICE,
    SEAT_LINK,
    Context,
    RequestContext,
    Submitted,
    allow,
    game_tab,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of

router = page_router()


def _is_preparing(game: LoadedGame) -> bool:
    settings = game.rules.settings
    is_early = game.row.status == OPEN or game.row.phase == "setup"
    return isinstance(settings, FellowshipSettings) and settings.decks == "own" and is_early


def tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if not _is_preparing(game):
        return None
    return game_tab(ctx, game, "/deck", msg("Decks"), in_practice=True)


def reminder(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if not _is_preparing(game) or ctx.request.url.path != f"/games/{game.id}":
        return None
    if game.row.status == OPEN:
        wanted = game.is_moderator(ctx.account_id) and not service.settings_of(game).cards
    else:
        wanted = service.is_due(game, game.seat_of(ctx.account_id))
    return partial(ctx, "fellowship_decks/reminder.html", game=game) if wanted else None


def _page(
    ctx: RequestContext, game_id: int, error: Refused | None = None, **values: Any
) -> Response:
    with ctx.read_game(game_id) as game:
        settings, seat = service.settings_of(game), game.seat_of(ctx.account_id)
        # The game's own speaker knows no names until the game starts.
        names = Names(settings.library)
        speaker = Speaker(ctx.language, names.fixed)
        return page(
            ctx,
            "fellowship_decks/deck.html",
            ctx.speaker(game),
            status_of(error) if error else 200,
            **{"text": "", "counted": None, **values},
            game=game,
            error=error and error.reason,
            faults=error.refused if isinstance(error, BadOrders) else [],
            side=seat and SIDE_NAMES[seat.number],
            example=checking.placeholder_text(seat.number if seat else 0, settings.base_rules),
            label=lambda card: speaker.say(names.label(card)),
            face=face,
            is_due=service.is_due(game, seat),
            cards=len(settings.cards),
            most_kb=reading.MOST_BYTES // 1000,
        )


@router.get("/games/{game_id}/deck", dependencies=[allow(PRACTICE, SEAT_LINK)])
def show_decks(ctx: Context, game_id: int) -> Response:
    return _page(ctx, game_id)


@router.post("/games/{game_id}/deck", dependencies=[allow(PRACTICE, SEAT_LINK)])
def submit_deck(ctx: Context, game_id: int, form: Submitted) -> Response:
    text = form["text"]
    try:
        if "file" in form.files:
            service.require_small(len(form.files["file"]))
            text = decode_upload(form.files["file"])
        elif form["checked"] == service.fingerprint(text):
            items, bearers = (form.values.get(name, []) for name in ("item", "bearer"))
            text = service.with_bearers(text, items, bearers)
        if "hand_in" not in form:
            counted = service.check_list(ctx, game_id, text)
            return _page(
                ctx, game_id, text=text, counted=counted, checked=service.fingerprint(text)
            )
        service.hand_in(ctx, game_id, text)
    except (Unauthenticated, Forbidden, NotFound):
        raise
    except Refused as error:
        return _page(ctx, game_id, error, text=text if len(text) <= reading.MOST_BYTES else "")
    return redirect(ctx, f"/games/{game_id}", msg("Your deck list is handed in."))


@router.post("/games/{game_id}/cards", dependencies=[allow(PRACTICE), queued(FILE_PARSING)])
def submit_database(ctx: Context, game_id: int, form: Submitted) -> Response:
    try:
        n = service.set_database(ctx, game_id, decode_upload(form.files.get("file", b"")))
    except (Unauthenticated, Forbidden, NotFound):
        raise
    except Refused as error:
        return _page(ctx, game_id, error)
    notice = nmsg("The database has {n} card.", "The database has {n} cards.", n)
    return redirect(ctx, f"/games/{game_id}/deck", notice)
