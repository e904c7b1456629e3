"""Renders templates. A `Message` printed in one is translated into the reader's language."""

import hashlib
import re
import secrets
import sys
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from typing import Any
from urllib.parse import quote, unquote, urlencode

from babel.numbers import format_decimal
from fastapi.responses import HTMLResponse, RedirectResponse, Response
from jinja2 import Environment, pass_context
from markupsafe import Markup

from app.engine import Speaker
from app.engine.cards import with_signs
from app.i18n import LANGUAGES, Message, Text, translations
from app.kit.drawing import swatch
from app.problems import Problem
from app.resources import STATIC
from app.server.play import LoadedGame
from app.server.play.zones import zone_choices
from app.server.web.compression import CompressedPage
from app.server.web.context import CSRF_COOKIE, RequestContext
from app.server.web.hyphens import hyphenated
from app.server.web.return_paths import page_of
from app.server.web.schema_forms import controls_of
from app.server.web.template_engine import Templates
from app.server.web.times import format_length, format_time, iso

_NOTICE_COOKIE = "warpost_notice"
_YEAR = 365 * 86400

# The current request and speaker, so that macros and fragments need not pass them along.
_reader: ContextVar[tuple[RequestContext, Speaker]] = ContextVar("reader")


def _say(value: Any) -> Any:
    return _reader.get()[1].say(value) if isinstance(value, Message) else value


def _time(moment: datetime, countdown: bool = False) -> Markup:
    ctx = _reader.get()[0]
    text = format_time(moment, ctx.language, ctx.caller.timezone if ctx.caller else None)
    flag = Markup(" data-countdown" if countdown else "")
    return Markup('<time datetime="{}"{}>{}</time>').format(iso(moment), flag, text)


def _csrf_field() -> Markup:
    return Markup('<input type="hidden" name="csrf" value="{}">').format(_reader.get()[0].csrf)


def _once_field() -> Markup:
    """A key for `Once.of_form`, so that a form that is sent twice counts once."""
    return Markup('<input type="hidden" name="once" value="{}">').format(secrets.token_urlsafe(12))


@cache
def style_sheet() -> bytes:
    """All the style files as one, without their comments and layout, to keep a first load light."""
    sheet = b"\n".join(path.read_bytes() for path in sorted((STATIC / "css").glob("*.css")))
    bare = re.sub(rb"/\*.*?\*/", b"", sheet, flags=re.DOTALL)
    # The first choice matches a quoted string, which stays as it is.
    spaced = rb"""("[^"]*"|'[^']*')|\s*([{};,>])\s*|(:)\s+"""
    return re.sub(spaced, rb"\1\2\3", bare).replace(b";}", b"}")


@cache
def environment(language: str) -> Environment:
    env = Templates(translations(language), _say)
    css_version = hashlib.sha256(style_sheet()).hexdigest()[:10]
    env.globals.update(
        csrf_field=_csrf_field,
        once_field=_once_field,
        slot=lambda name, *args: fill_slot(name, _reader.get()[0], *args),
        tab=lambda *args, **options: game_tab(_reader.get()[0], *args, **options),
        controls_of=controls_of,
        zone_choices=lambda: zone_choices(language),
        swatch=cache(lambda seat: Markup(swatch(seat))),
        style_sheet_url=lambda: f"/site.css?v={css_version}",
        languages=LANGUAGES,
        language=language,
    )
    env.filters.update(
        say=pass_context(lambda _, value: _say(value)),
        time=_time,
        with_signs=with_signs,
        hyphenated=hyphenated,
        length_of_time=lambda seconds: format_length(seconds, language),
        gigabytes=lambda size: format_decimal(size / 1e9, "#,##0.0", locale=language),
        message=lambda data: Message(**data),
    )
    return env


def fill_slot(name: str, ctx: RequestContext, *args: Any) -> Markup:
    """Join the fragments that the features declare for a slot."""
    fragments = ctx.site.wiring.fragments[name]
    return Markup().join(html for each in fragments if (html := each.render(ctx, *args)))


def game_tab(
    ctx: RequestContext,
    game: LoadedGame,
    path: str,
    label: Text,
    count: int = 0,
    *,
    in_practice: bool = False,
) -> Markup:
    """Render a tab above a game's pages. `path` is like "/talk"; `count` is a badge."""
    address, here = f"/games/{game.id}{path}", ctx.request.url.path
    if game.is_practice and not in_practice:
        return Markup()
    is_current = here == address or (bool(path) and here.startswith(f"{address}/"))
    if invite := ctx.request.query_params.get("invite"):
        address += "?" + urlencode({"invite": invite})
    return Markup('<a href="{}"{}>{}{}</a>').format(
        address,
        Markup(' aria-current="page"' if is_current else ""),
        ctx.speaker().say(label),
        Markup(' <b class="count">{}</b>').format(count) if count else "",
    )


def partial(
    ctx: RequestContext, template: str, speaker: Speaker | None = None, **values: Any
) -> Markup:
    """Render a template. A nested one inherits the outer one's speaker, with its game's names."""
    outer = _reader.get(None)
    token = _reader.set((ctx, speaker or (outer[1] if outer else ctx.speaker())))
    try:
        found = environment(ctx.language).get_template(template)
        return Markup(found.render(ctx=ctx, **values))
    finally:
        _reader.reset(token)


def page(
    ctx: RequestContext,
    template: str,
    speaker: Speaker | None = None,
    status: int = 200,
    **values: Any,
) -> HTMLResponse:
    """Render a whole page. Pass `error`, a Message, to show it at the top.

    `here` is where a change of language or a login comes back to.
    """
    notice = unquote(ctx.request.cookies.get(_NOTICE_COOKIE, ""))
    defaults = {"error": None, "notice": notice, "here": page_of(ctx.request)}
    html = partial(ctx, template, speaker, **{**defaults, **values})
    response = CompressedPage(html, status)
    if isinstance(refusal := sys.exception(), Problem) and refusal.status == status != 401:
        # A refused form is rendered inside the `except` block. Pass on its Retry-After header.
        response.headers.update(refusal.headers)
    if notice:
        response.delete_cookie(_NOTICE_COOKIE)
    if CSRF_COOKIE not in ctx.request.cookies:
        set_cookie(ctx, response, CSRF_COOKIE, ctx.csrf)
    return response


def redirect(
    ctx: RequestContext, path: str, notice: Message | None = None, speaker: Speaker | None = None
) -> RedirectResponse:
    """Redirect, and show `notice` once on the next page."""
    response = RedirectResponse(path, 303)
    if notice:
        text = (speaker or ctx.speaker()).say(notice)
        set_cookie(ctx, response, _NOTICE_COOKIE, quote(text[:300], ""), 60)
    return response


def set_cookie(
    ctx: RequestContext, response: Response, name: str, value: str, age: int = _YEAR
) -> None:
    secure = ctx.site.config.is_https
    response.set_cookie(name, value, age, secure=secure, httponly=True, samesite="lax")


def erase_drafts(ctx: RequestContext, response: Response, account_id: int | None) -> None:
    """Tell static/js/logout.js that this account's login has ended in this browser."""
    if account_id:
        secure = ctx.site.config.is_https
        response.set_cookie("warpost_ended", str(account_id), _YEAR, secure=secure, samesite="lax")
