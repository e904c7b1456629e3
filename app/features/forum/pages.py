"""The Forum tab, and the Post tab from which a post is copied."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused, validated
from app.features.forum import connections, service
from app.features.forum.adapters import API_FORUMS, DIALECTS, FORUMS
from app.features.forum.incoming.final_read import is_overdue
from app.features.forum.incoming.saved_page import saved_page
from app.features.forum.members import link_of
from app.features.forum.outgoing.guide import venue_of
from app.features.forum.schemas import MOST_POSTS, Confirmation, LinkIn, LoginIn
from app.features.posts.dialects import Html
from app.features.posts.document import Picture
from app.features.posts.models import Letterhead
from app.features.posts.phases import public_path
from app.features.posts.service import post_for, set_letterhead
from app.features.posts.splitter import parts
from app.i18n import msg
from app.referee.examples import all_examples
from app.server.limits.concurrency import FILE_PARSING, FORUM_CALLS, queued
from app.server.play import LoadedGame
from app.server.web import (
    SEAT_LINK,
    Context,
    Fields,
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

_NUMBERS = {"longest_post": msg("Characters in a post"), "wait_minutes": msg("Minutes to wait")}


def forum_tab(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    if (game.row.on_forum and not ctx.has_seat_link) or game.is_moderator(ctx.account_id):
        return game_tab(ctx, game, "/forum", msg("Forum"))
    return None


def forum_alert(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    is_shown = game.row.on_forum and "/forum" not in ctx.request.url.path
    link = link_of(game) if is_shown and game.is_moderator(ctx.account_id) else None
    if link is None:
        return None
    errors, is_waiting = service.errors_of(game, link), service.is_waiting(game, link)
    return partial(ctx, "forum/alert.html", game=game, errors=errors, is_waiting=is_waiting)


def forum_card(ctx: RequestContext, game: LoadedGame) -> Markup:
    return partial(ctx, "forum/card.html", game=game)


@router.get("/games/{game_id}/forum")
def forum_page(ctx: Context, game_id: int) -> Response:
    return _page(ctx, game_id, Fields({}))


def _page(
    ctx: RequestContext, game_id: int, typed: Fields, error: Refused | None = None, **values: Any
) -> Response:
    with ctx.read_game(game_id) as game:
        link, own = link_of(game), game.seat_of(ctx.account_id)
        state = link and service.describe(ctx, game, link)
        moderates = game.is_moderator(ctx.account_id)
        members = {each.seat: each for each in state.members} if state else {}
        return page(
            ctx,
            values.pop("template", "forum/forum.html"),
            ctx.speaker(game),
            status_of(error) if error else 200,
            error=error and error.reason,
            game=game,
            link=link,
            state=state,
            own=own,
            members=members,
            vacant=[seat for seat in game.seats if link and service.is_vacant(game, seat)],
            moderates=moderates,
            connections=connections.list_own(ctx) if moderates else [],
            is_overdue=is_overdue(game),
            forums=FORUMS,
            api_forums=API_FORUMS,
            forms=all_examples(game.rules, ctx.language),
            typed=typed,
            **values,
        )


def _submit(
    ctx: RequestContext, game_id: int, form: Fields, work: Callable[[], Response | None]
) -> Response:
    try:
        return work() or redirect(ctx, f"/games/{game_id}/forum")
    except Refused as error:
        if status_of(error) in (401, 403, 404):
            raise
        if title := _NUMBERS.get(str(error.reason.params.get("where"))):
            error.reason.params["where"] = title
        return _page(ctx, game_id, form, error)


@router.post("/games/{game_id}/forum", dependencies=[queued(FORUM_CALLS)])
def save_and_test(ctx: Context, game_id: int, form: Submitted) -> Response:
    def work() -> None:
        if "kind" not in form:
            service.test(ctx, game_id)
            return
        values: dict[str, object] = {name: form[name] for name in ("kind", *LoginIn.model_fields)}
        if form["kind"].isdecimal():
            # The same list offers the saved connections, by their ids.
            values = {"connection": form.number("kind")}
        values |= {name: form.number(name) for name in ("longest_post", "wait_minutes")}
        values |= {name: name in form for name in ("joining", "new_thread")}
        values["address"] = form["board" if "new_thread" in form else "address"]
        service.save_and_test(ctx, game_id, validated(LinkIn, values), remember="remember" in form)

    return _submit(ctx, game_id, form, work)


@router.post("/games/{game_id}/forum/unlink")
def unlink(ctx: Context, game_id: int, form: Submitted) -> Response:
    return _submit(ctx, game_id, form, lambda: service.unlink(ctx, game_id))


@router.post("/games/{game_id}/forum/me")
def link_own_name(ctx: Context, game_id: int, form: Submitted) -> Response:
    return _submit(ctx, game_id, form, lambda: service.link_own_name(ctx, game_id, form["own"]))


@router.post("/games/{game_id}/forum/members", dependencies=[queued(FORUM_CALLS)])
def change_members(ctx: Context, game_id: int, form: Submitted) -> Response:
    def work() -> None:
        if (number := form.number("forget")) is not None:
            service.forget_member(ctx, game_id, number)
        else:
            service.seat_member(ctx, game_id, form["name"], form.number("seat"))

    return _submit(ctx, game_id, form, work)


@router.get("/games/{game_id}/forum/members/{seat}/secrets")
def secrets_page(ctx: Context, game_id: int, seat: int) -> Response:
    answers = [service.secrets_to_relay(ctx, game_id, seat)]
    return _page(ctx, game_id, Fields({}), template="forum/answers.html", answers=answers)


@router.post("/games/{game_id}/forum/paste", dependencies=[queued(FILE_PARSING)])
def paste(ctx: Context, game_id: int, form: Submitted) -> Response:
    def work() -> Response:
        saved = saved_page(form.files["file"]) if "file" in form.files else ""
        texts, private = (form["html"], saved, form["text"]), "private" in form
        found = service.preview(ctx, game_id, *texts, private=private, fallback=form["copied"])
        return _page(ctx, game_id, form, template="forum/preview.html", found=found)

    return _submit(ctx, game_id, form, work)


@router.post("/games/{game_id}/forum/confirm")
def confirm(ctx: Context, game_id: int, form: Submitted) -> Response:
    def work() -> Response:
        posts = [
            {name: form[f"{name}.{place}"] for name in ("seat", "text", "key", "author")}
            for place in range(MOST_POSTS)
            if f"chosen.{place}" in form
        ]
        numbers = {name: form.number(name) for name in ("phase", "serial")}
        given = validated(Confirmation, {**numbers, "posts": posts, "last": "last" in form})
        answers = service.confirm(ctx, game_id, given)
        if any(answer.text for answer in answers):
            return _page(ctx, game_id, form, template="forum/answers.html", answers=answers)
        return redirect(ctx, f"/games/{game_id}/forum", msg("Saved."))

    return _submit(ctx, game_id, form, work)


def post_tab(ctx: RequestContext, game: LoadedGame) -> Markup:
    return game_tab(ctx, game, "/post", msg("Post"))


@router.get("/games/{game_id}/post", dependencies=[allow(SEAT_LINK)])
def post_page(
    ctx: Context, game_id: int, format: str = "bbcode", phase: int | None = None
) -> Response:
    return _post_page(ctx, game_id, format if format in DIALECTS else "bbcode", phase)


@router.post("/games/{game_id}/post")
def save_letterhead(ctx: Context, game_id: int, form: Submitted) -> Response:
    try:
        set_letterhead(ctx, game_id, form["header"], form["footer"])
    except Refused as error:
        if status_of(error) != 422:
            raise
        typed = {"header": form["header"], "footer": form["footer"]}
        return _post_page(ctx, game_id, "bbcode", None, error=error.reason, letterhead=typed)
    return redirect(ctx, f"/games/{game_id}/post", msg("Saved."))


def _post_page(
    ctx: RequestContext, game_id: int, format: str, phase: int | None, **refusal: Any
) -> Response:
    with ctx.read_game(game_id) as game:
        post, dialect = post_for(game, ctx.account_id, phase, venue_of(game)), DIALECTS[format]
        # Use relative image URLs, because the page may be served from another host name.
        local = [
            replace(block, url=block.url.removeprefix(ctx.site.config.base_url))
            if isinstance(block, Picture)
            else block
            for block in post.blocks
        ]
        preview = Html(name="", limit=0, has_tables=dialect.has_tables)
        saved = game.session.get(Letterhead, game.id) or {"header": "", "footer": ""}
        return page(
            ctx,
            "forum/post.html",
            ctx.speaker(game),
            422 if refusal else 200,
            game=game,
            format=format,
            dialects=DIALECTS,
            number=phase or game.row.window,
            texts=parts(post, dialect),
            preview=Markup(preview.render(replace(post, blocks=local))),
            map_url=ctx.site.url(public_path(game, "map.png")),
            feed_url=ctx.site.url(public_path(game, "feed.atom")),
            **refusal or {"error": None, "letterhead": saved},
        )
