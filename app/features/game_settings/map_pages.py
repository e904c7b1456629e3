"""The page on which a moderator uploads a map, sees it drawn, and takes it."""

import json
from pathlib import PurePosixPath
from typing import Any

from fastapi import Response

from app.engine import Json, Refused
from app.features.game_settings.files import LARGEST_FILE, as_download, given_bytes
from app.features.game_settings.maps import keep_upload, kept_upload, needs_converting, read_map
from app.features.game_settings.samples import preview_map
from app.features.game_settings.service import (
    Draft,
    change_settings,
    data_titles,
    replaces_objectives,
    require_changeable,
)
from app.i18n import msg
from app.kit.map_files import LARGEST_MAP_FILE, Choices
from app.server.web import Fields, RequestContext, page, redirect
from app.server.web.errors import status_of

PROPERTIES = ("name_property", "region_property")


def map_page(
    ctx: RequestContext, game_id: int, name: str, error: Refused | None = None, **more: Any
) -> Response:
    with ctx.read_game(game_id) as game:
        require_changeable(ctx, game)
        return page(
            ctx,
            "game_settings/map.html",
            status=status_of(error) if error else 200,
            error=error and error.reason,
            game=game,
            name=name,
            heading=data_titles(game.rules.settings_type)[name],
            current=getattr(game.rules.settings, name),
            unused=[ctx.speaker().say(each) for each in game.rules.settings.warnings()],
            most_mb=LARGEST_MAP_FILE // 1_000_000,
            **{"text": "", "preview": None, "upload": None, **more},
        )


def _chooses_again(form: Fields) -> bool:
    """Other properties are previewed, whichever button was pressed."""
    is_changed = any(form[key] != form[f"shown_{key}"] for key in PROPERTIES)
    return "upload" in form and (is_changed or "preview" in form)


def _given(ctx: RequestContext, form: Fields) -> tuple[bytes, Choices]:
    if _chooses_again(form):
        choices = Choices(form["title"], form["name_property"], form["region_property"])
        return kept_upload(ctx.site, form["upload"]), choices
    return given_bytes(form), Choices(PurePosixPath(form.file_names.get("file", "")).stem)


def submit_map(
    ctx: RequestContext, game_id: int, name: str, draft: Draft, form: Fields
) -> Response:
    """Another program's file is always previewed, so that nobody takes a repair unseen.

    `seats` comes only from the button that says that it lowers them.
    """
    shown: Json = {}
    try:
        board = None
        if "reset" not in form:
            data, choices = _given(ctx, form)
            is_foreign = needs_converting(data)
            if "upload" not in form and len(form["text"]) <= LARGEST_FILE:
                shown["text"] = form["text"]
            result = read_map(ctx.site, data, choices)
            if result.properties:
                key = keep_upload(ctx.site, data)
                shown["upload"] = {"key": key, "title": choices.title, "result": result}
            if result.fault:
                raise Refused(result.fault)
            board = result.board
            if "download" in form:
                return as_download(name, board)
            if is_foreign or "preview" in form:
                shown["preview"] = preview_map(board, ctx.language, draft.rules.key, result)
                shown["board_text"] = json.dumps(board, separators=(",", ":"))
                shown["new_objectives"] = replaces_objectives(draft, board)
                return map_page(ctx, game_id, name, **shown)
        seats = {"seats": form["seats"]} if form["seats"] else {}
        change_settings(ctx, game_id, {name: board, **seats})
    except Refused as error:
        return map_page(ctx, game_id, name, error, **shown)
    return redirect(ctx, f"/games/{game_id}/setup/{name}", msg("Saved."))
