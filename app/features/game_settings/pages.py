"""The pages on which a moderator changes the settings, the decks and the map."""

from contextlib import suppress
from typing import Any

from fastapi import Response
from markupsafe import Markup

from app.engine import AnyGame, Json, Refused, Speaker
from app.features.game_settings.files import as_download, given_bytes, given_text, read_json
from app.features.game_settings.forms import as_typed, carried_values, reason_by_title
from app.features.game_settings.map_pages import map_page, submit_map
from app.features.game_settings.maps import needs_converting
from app.features.game_settings.presets import forget_rules, save_rules, saved_by
from app.features.game_settings.samples import WRONG_PLACE
from app.features.game_settings.service import (
    change_settings,
    data_titles,
    draft_of,
    require_changeable,
)
from app.features.game_settings.sheets import Row, Sheet, read_rows, rows_of, sheet_of, value_of
from app.features.game_settings.warnings import warnings_of
from app.games import catalogue
from app.i18n import Message, msg
from app.problems import Conflict, no_such_page
from app.referee.sample_deal import names_in
from app.server.limits.concurrency import FILE_PARSING, queued
from app.server.play import OPEN, LoadedGame
from app.server.play.options import Options
from app.server.web import (
    SEAT_LINK,
    Context,
    RequestContext,
    Submitted,
    allow,
    page,
    page_router,
    partial,
    redirect,
)
from app.server.web.errors import status_of
from app.server.web.schema_forms import Control, controls_of, read_controls

router = page_router()


def _controls(rules: AnyGame) -> list[Control]:
    return [*controls_of(Options), *controls_of(rules.settings_type)]


def _saved_values(game: LoadedGame) -> Json:
    values = {**dict(game.rules.settings), **game.row.options, **game.row.lengths}
    saved = {each.name: values.get(each.name, each.default) for each in _controls(game.rules)}
    return {**saved, "title": game.row.title}


def _form(ctx: RequestContext, game_id: int, typed: Json, error: Refused | None = None) -> Response:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        require_changeable(ctx, game)
        model, saved = game.rules.settings_type, _saved_values(game)
        return page(
            ctx,
            "game_settings/settings.html",
            status=status_of(error) if error else 200,
            error=error and reason_by_title(error, _controls(game.rules)),
            game=game,
            values=saved | typed,
            shown={name: as_typed(value) for name, value in saved.items()},
            table_controls=controls_of(Options),
            game_controls=controls_of(model),
            data=data_titles(model),
        )


@router.get("/games/{game_id}/setup")
def settings_page(ctx: Context, game_id: int) -> Response:
    return _form(ctx, game_id, {})


@router.post("/games/{game_id}/setup")
def submit_settings(ctx: Context, game_id: int, form: Submitted) -> Response:
    """With `edit`, save and go on to that deck's or map's editor."""
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        require_changeable(ctx, game)
        rules, saved = game.rules, _saved_values(game)
    changes = read_controls(_controls(rules), form)
    typed = {**changes, "title": form["title"]}
    if outdated := _outdated(typed, carried_values(form, "shown"), saved):
        titles = {each.name: each.title for each in _controls(rules)} | {"title": msg("Title")}
        text = msg(
            "Changed since this page was opened: {settings}. Check the form, and save again.",
            settings=[titles[name] for name in outdated],
        )
        return _form(ctx, game_id, typed | {name: saved[name] for name in outdated}, Conflict(text))
    goes_on = form["edit"] in data_titles(rules.settings_type)
    try:
        has_changed = change_settings(ctx, game_id, changes, form["title"], may_start=not goes_on)
    except Refused as error:
        return _form(ctx, game_id, typed, error)
    if goes_on:
        address = f"/games/{game_id}/setup/{form['edit']}"
        return redirect(ctx, address, msg("Saved.") if has_changed else None)
    return redirect(ctx, f"/games/{game_id}", msg("Saved."))


def _outdated(typed: Json, shown: Json, saved: Json) -> list[str]:
    """The fields left as they were shown, whose saving would undo a change made elsewhere."""
    return [
        name
        for name, value in typed.items()
        if as_typed(value) == shown.get(name) != as_typed(saved[name])
    ]


def _value(rules: AnyGame, name: str) -> Any:
    if name not in data_titles(rules.settings_type):
        raise no_such_page()
    return rules.settings.model_dump(mode="json", by_alias=True)[name]


def _editor(
    ctx: RequestContext,
    game_id: int,
    name: str,
    error: Refused | None = None,
    rows: list[Row] | None = None,
    text: str = "",
) -> Response:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        require_changeable(ctx, game)
        value = _value(game.rules, name)
        sheet = sheet_of(game.rules, name, value)
        if rows is None:
            rows = rows_of(sheet, value) if sheet else []
        names = names_in(game.rules)
        return page(
            ctx,
            "game_settings/editor.html",
            Speaker(ctx.language, names),
            status_of(error) if error else 200,
            error=error and error.reason,
            game=game,
            name=name,
            heading=data_titles(game.rules.settings_type)[name],
            names=names,
            sheet=sheet,
            rows=rows,
            text=text,
        )


@router.get("/games/{game_id}/setup/{name}.json", dependencies=[allow(SEAT_LINK)])
def download(ctx: Context, game_id: int, name: str) -> Response:
    with ctx.read_game(game_id) as game:
        return as_download(name, _value(game.rules, name))


# A preview stands at the upload's address, which a browser opens when it restores the tab.
@router.get("/games/{game_id}/setup/{name}/file")
@router.get("/games/{game_id}/setup/{name}")
def editor(ctx: Context, game_id: int, name: str) -> Response:
    is_map = name == draft_of(ctx, game_id).rules.settings.map_setting
    return (map_page if is_map else _editor)(ctx, game_id, name)


@router.post("/games/{game_id}/setup/{name}")
def submit_rows(ctx: Context, game_id: int, name: str, form: Submitted) -> Response:
    draft = draft_of(ctx, game_id)
    sheet = sheet_of(draft.rules, name, _value(draft.rules, name))
    if sheet is None:
        raise no_such_page()
    rows = read_rows(sheet, form)
    try:
        change_settings(ctx, game_id, {name: value_of(sheet, rows)})
    except Refused as error:
        return _editor(ctx, game_id, name, _by_row(error, draft.rules, sheet, rows), rows)
    return redirect(ctx, f"/games/{game_id}/setup/{name}", msg("Saved."))


def _by_row(error: Refused, rules: AnyGame, sheet: Sheet, rows: list[Row]) -> Refused:
    """Replace an error's path, such as "combat_cards.2.price", with the row and column names."""
    with suppress(KeyError, ValueError, IndexError):
        _, index, key = error.reason.params["where"].split(".")[:3]
        row = [each for each in rows if not each.removed][int(index)]
        titles = {control.name: control.title for control in sheet.controls}
        where = Message("{row}, {key}", {"row": row.title(names_in(rules)), "key": titles[key]})
        return Refused(msg("{where}: {fault}", where=where, fault=error.reason.params["fault"]))
    return error


@router.post("/games/{game_id}/setup/{name}/file", dependencies=[queued(FILE_PARSING)])
def upload(ctx: Context, game_id: int, name: str, form: Submitted) -> Response:
    draft, text = draft_of(ctx, game_id), ""
    if name not in data_titles(draft.rules.settings_type):
        raise no_such_page()
    if name == draft.rules.settings.map_setting:
        return submit_map(ctx, game_id, name, draft, form)
    try:
        if "reset" not in form and needs_converting(given_bytes(form)):
            raise Refused(WRONG_PLACE)
        text = "" if "reset" in form else given_text(form)
        value = None if "reset" in form else read_json(text)
        if isinstance(value, dict) and list(value) == [name]:
            value = value[name]
        change_settings(ctx, game_id, {name: value})
    except Refused as error:
        return _editor(ctx, game_id, name, error, text=text)
    return redirect(ctx, f"/games/{game_id}/setup/{name}", msg("Saved."))


@router.post("/games/{game_id}/house-rules")
def save(ctx: Context, game_id: int, form: Submitted) -> Response:
    save_rules(ctx, game_id, form["name"])
    return redirect(ctx, f"/games/{game_id}/rules", msg("Saved."))


@router.post("/account/house-rules")
def forget(ctx: Context, form: Submitted) -> Response:
    forget_rules(ctx, form["key"])
    return redirect(ctx, "/account")


def house_rules_section(ctx: RequestContext) -> Markup | None:
    saved = saved_by(ctx)
    if not saved:
        return None
    return partial(ctx, "game_settings/saved.html", saved=saved, kinds=catalogue())


def warnings_alert(ctx: RequestContext, game: LoadedGame) -> Markup | None:
    """For the moderator: on every tab until the start, and then on the one that sets the clock."""
    is_open, path = game.row.status == OPEN, ctx.request.url.path
    is_wanted = is_open or (game.row.phase and path.endswith("/moderate"))
    if not (is_wanted and game.is_moderator(ctx.account_id) and (warnings := warnings_of(game))):
        return None
    link = f"/games/{game.id}/setup" if is_open and "/setup" not in path else None
    return partial(ctx, "game_settings/warnings.html", warnings=warnings, link=link)
