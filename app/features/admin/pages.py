"""The administrators' page, their list of accounts, and their log."""

from collections.abc import Sequence
from typing import Annotated, Any
from urllib.parse import urlencode

from fastapi import Query, Response
from markupsafe import Markup
from sqlalchemy import Row, func, select
from sqlalchemy.orm import aliased

from app.engine import Refused
from app.features.admin import stalled_games, suspension
from app.features.admin.status import status_of
from app.features.moderation.action_base import LONGEST_REASON
from app.features.notifications.addresses import address_of, checked_address
from app.i18n import Message, msg
from app.problems import Conflict, no_such_page
from app.server.admin import log_action
from app.server.admin.models import AdminLogEntry, Alert
from app.server.auth.models import ACTIVE, SUSPENDED, Account
from app.server.db import LARGEST_ID, row_with_id
from app.server.limits import rates
from app.server.mail.messages import mail_is_on, send_at_once
from app.server.outbox import DeliveryError
from app.server.web import (
    Context,
    RequestContext,
    Submitted,
    errors,
    page,
    page_router,
    partial,
    redirect,
)
from app.typed_text import clean_line, name_key

router = page_router()

_PAGE_SIZE = 50
_LATEST_ENTRIES = 5


def nav_link(ctx: RequestContext) -> Markup | None:
    if not (ctx.caller and ctx.caller.is_admin):
        return None
    with ctx.site.db.current_or_read() as session:
        count = session.scalar(select(func.count()).select_from(Alert))
    return partial(ctx, "admin/nav.html", count=count)


@router.get("/admin")
def admin_page(ctx: Context) -> Response:
    ctx.require_admin()
    return render_admin_page(ctx)


def render_admin_page(ctx: RequestContext, error: Refused | None = None, **typed: str) -> Response:
    """Any of its forms that is refused comes back to it, with the reason."""
    mine, entries = address_of(ctx), _log_entries(ctx, 0, _LATEST_ENTRIES + 1)
    return page(
        ctx,
        "admin/admin.html",
        status=errors.status_of(error) if error else 200,
        error=error and error.reason,
        health=status_of(ctx.site, ctx.speaker()),
        entries=entries[:_LATEST_ENTRIES],
        has_older=len(entries) > _LATEST_ENTRIES,
        gets_mail=mine.confirmed,
        typed={"address": mine.address or "", "game": "", "name": "", **typed},
    )


@router.post("/admin/mail")
def send_test_mail(ctx: Context, form: Submitted) -> Response:
    ctx.require_admin()
    try:
        _test_mail(ctx, checked_address(form["address"]))
    except Refused as error:
        return render_admin_page(ctx, error, address=form["address"])
    return redirect(ctx, "/admin", msg("The mail server took the message. Check that it arrives."))


def _test_mail(ctx: RequestContext, address: str) -> None:
    site, text = ctx.site, ctx.speaker().say(msg("This is a test of your site's mail."))
    if not mail_is_on(site):
        raise Conflict(msg("This server sends no e-mail."))
    ctx.spend(rates.MAIL_TESTS)
    with site.db.write() as session:
        log_action(site, session, ctx.account_id, msg("Tested the mail"))
    try:
        send_at_once(site, address, text, f"{text}\n\n{site.url('/')}")
    except DeliveryError as error:
        # The mail server's own words, which only an administrator may read.
        said = {"reason": error.reason, "cause": str(error.__cause__ or "")[:300]}
        raise Conflict(Message("{reason} {cause}", said)) from None


@router.post("/admin/retry")
def retry_game(ctx: Context, form: Submitted) -> Response:
    admin = ctx.require_admin()
    try:
        stalled_games.retry(ctx.site, admin.id, form.number("game") or 0)
    except Refused as error:
        return render_admin_page(ctx, error)
    return redirect(ctx, "/admin", msg("Retried. If the error returns, the game is listed again."))


@router.post("/admin/moderator")
def appoint_moderator(ctx: Context, form: Submitted) -> Response:
    admin = ctx.require_admin()
    try:
        game_id = form.number("game", msg("The number in the game's address")) or 0
        stalled_games.appoint_moderator(ctx.site, admin.id, game_id, form["name"])
    except Refused as error:
        return render_admin_page(ctx, error, game=form["game"], name=form["name"])
    return redirect(ctx, "/admin", msg("Saved."))


@router.get("/admin/accounts")
def accounts_page(ctx: Context, q: str = "") -> Response:
    """It lists no account's games, since some are anonymous."""
    ctx.require_admin()
    key = name_key(q[:200])
    query = select(Account).where(Account.status.in_([ACTIVE, SUSPENDED]))
    query = query.where(Account.name_key.contains(key, autoescape=True))
    query = query.order_by(Account.name_key != key, Account.status == ACTIVE, Account.id.desc())
    with ctx.site.db.read() as session:
        accounts = session.scalars(query.limit(_PAGE_SIZE)).all()
    return page(ctx, "admin/accounts.html", accounts=accounts, q=q, limit=LONGEST_REASON)


@router.post("/admin/accounts/{account_id}")
def change_account(ctx: Context, account_id: int, form: Submitted) -> Response:
    site, admin = ctx.site, ctx.require_admin()
    with site.db.read() as session:
        account = row_with_id(session, Account, account_id)
    if account is None or account.status not in (ACTIVE, SUSPENDED):
        raise no_such_page()
    if account.is_admin:
        raise Conflict(msg("An administrator's account is changed only on the command line."))
    match form["action"]:
        case "suspend":
            reason = clean_line(form["reason"], msg("Reason"), LONGEST_REASON, required=False)
            suspension.suspend(site, admin.id, account.id, reason)
        case "restore":
            suspension.restore(site, admin.id, account.id)
        case _:
            raise Refused(msg("That changes nothing."))
    return redirect(ctx, "/admin/accounts?" + urlencode({"q": account.name}), msg("Saved."))


@router.get("/admin/log")
def log_page(ctx: Context, skip: Annotated[int, Query(ge=0, le=LARGEST_ID)] = 0) -> Response:
    ctx.require_admin()
    entries = _log_entries(ctx, skip, _PAGE_SIZE + 1)
    older = skip + _PAGE_SIZE if len(entries) > _PAGE_SIZE else None
    return page(ctx, "admin/log.html", entries=entries[:_PAGE_SIZE], older=older)


def _log_entries(ctx: RequestContext, skip: int, most: int) -> Sequence[Row[Any]]:
    entry, by, subject = AdminLogEntry, aliased(Account), aliased(Account)
    query = (
        select(entry.at, entry.message, entry.reason)
        .add_columns(by.name.label("by"), subject.name.label("account"))
        .outerjoin(by, by.id == entry.by_id)
        .outerjoin(subject, subject.id == entry.account_id)
    )
    return ctx.site.db.rows(query.order_by(entry.id.desc()).offset(skip).limit(most))
