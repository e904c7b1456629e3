"""The forms that send a report, and the administrators' list of reports."""

from typing import Annotated

from fastapi import Query, Response
from markupsafe import Markup

from app.engine import Refused, validated
from app.features.abuse_reports import remedies, service
from app.features.abuse_reports.models import GAME, MESSAGE, NAME, AbuseReport
from app.features.abuse_reports.schemas import LONGEST_REASON, AbuseReportIn
from app.features.admin.pages import render_admin_page
from app.features.blocks.pages import report_path
from app.features.blocks.service import public_account_of
from app.features.chat.threads import PUBLIC
from app.i18n import msg
from app.problems import NotFound
from app.server.admin import log_action
from app.server.auth.models import Account
from app.server.db import LARGEST_ID, row_with_id
from app.server.play import LoadedGame
from app.server.site import Site
from app.server.web import (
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

_SENT = msg("Your report has gone to the site's administrators.")


@router.get("/report")
def name_report_page(ctx: Context, name: str = "") -> Response:
    ctx.require_caller()
    return page(ctx, "abuse_reports/name.html", name=name, reason="", limit=LONGEST_REASON)


@router.post("/report")
def submit_name_report(ctx: Context, form: Submitted) -> Response:
    ctx.require_caller()
    typed = {"name": form["name"], "reason": form["reason"]}
    try:
        service.send_report(ctx, validated(AbuseReportIn, {"kind": NAME, **typed}))
    except Refused as error:
        values = {"error": error.reason, "limit": LONGEST_REASON, **typed}
        return page(ctx, "abuse_reports/name.html", None, status_of(error), **values)
    return redirect(ctx, "/", _SENT)


@router.get("/games/{game_id}/report", dependencies=[allow(SEAT_LINK)])
def game_report_page(
    ctx: Context,
    game_id: int,
    thread: str = PUBLIC,
    message: Annotated[int | None, Query(ge=1, le=LARGEST_ID)] = None,
) -> Response:
    me = ctx.require_caller().id
    with ctx.read_game(game_id) as game:
        ids = filter(None, (public_account_of(game, seat) for seat in game.seats))
        return page(
            ctx,
            "abuse_reports/game.html",
            game=game,
            message=service.readable_message(game, me, thread, message) if message else None,
            names=[game.session.get_one(Account, each).name for each in ids if each != me],
            limit=LONGEST_REASON,
        )


@router.post("/games/{game_id}/report", dependencies=[allow(SEAT_LINK)])
def submit_game_report(ctx: Context, game_id: int, form: Submitted) -> Response:
    ctx.require_caller()
    given = {"kind": GAME, "game": game_id, "reason": form["reason"]}
    if "message" in form:
        given |= {"kind": MESSAGE, "thread": form["thread"], "message": form.number("message")}
    service.send_report(ctx, validated(AbuseReportIn, given))
    is_invited = "invite" in ctx.request.query_params
    return redirect(ctx, "/" if is_invited else report_path(game_id, form), _SENT)


@router.post("/admin/reports/{report_id}")
def answer_report(ctx: Context, report_id: int, form: Submitted) -> Response:
    admin = ctx.require_admin()
    try:
        _answer(ctx.site, admin.id, report_id, form["action"], form["name"])
    except Refused as error:
        return render_admin_page(ctx, error, **{f"rename-{report_id}": form["name"]})
    return redirect(ctx, "/admin", msg("Saved."))


def _answer(site: Site, admin_id: int, report_id: int, action: str, name: str) -> None:
    with site.db.read() as session:
        report = row_with_id(session, AbuseReport, report_id)
        if report is None:
            raise NotFound(msg("This report is closed."))
        account = service.shown_report(site, session, report).account
    match action:
        case "hide":
            remedies.hide(site, admin_id, report)
        case "rename":
            remedies.rename(site, admin_id, report, account, name)
        case "close":
            with site.db.write() as session:
                service.delete_reports(session, id=report.id)
                log_action(site, session, admin_id, msg("Closed a report"))
        case _:
            raise Refused(msg("That changes nothing."))


def reports_section(ctx: RequestContext, typed: dict[str, str]) -> Markup | None:
    with ctx.site.db.read() as session:
        reports = service.open_reports(ctx.site, session)
    return (
        partial(ctx, "abuse_reports/list.html", reports=reports, typed=typed) if reports else None
    )


def report_tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    return game_tab(ctx, game, "/report", msg("Block or report")) if ctx.caller else None


def profile_links(ctx: RequestContext, account_id: int) -> Markup | None:
    if ctx.account_id in (None, account_id):
        return None
    with ctx.site.db.current_or_read() as session:
        name = session.get_one(Account, account_id).name
    return partial(ctx, "abuse_reports/profile.html", name=name)
