"""The Forum tab."""

from collections.abc import Callable
from typing import Any

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused, validated
from app.forum import desk
from app.forum.adapters import ADAPTERS
from app.forum.closing import is_overdue
from app.forum.linking import LinkIn, usual_wait
from app.forum.members import link_of
from app.forum.pasting import MOST_POSTS, Confirmation
from app.forum.tables import PASTED
from app.i18n import msg
from app.orders import decode, usage
from app.play.room import Room
from app.press.dialects import DIALECTS
from app.web import (
    Fields,
    Submitted,
    Visit,
    Visiting,
    fragment,
    game_tab,
    page,
    page_router,
    partial,
    redirect,
)
from app.web.errors import status_of

router = page_router()

_TEXT_FIELDS = ("kind", "address", "user", "key", "password")
_NUMBER_FIELDS = ("longest_post", "wait_minutes")


@fragment("game.tabs", 45)
def forum_tab(visit: Visit, room: Room) -> Markup | None:
    if room.row.on_forum or room.is_moderator(visit.account_id):
        return game_tab(visit, room, "/forum", msg("Forum"))
    return None


@fragment("game.alerts")
def forum_alert(visit: Visit, room: Room) -> Markup | None:
    is_shown = room.row.on_forum and "/forum" not in visit.request.url.path
    link = link_of(room) if is_shown and room.is_moderator(visit.account_id) else None
    if link is None:
        return None
    errors, is_waiting = desk.errors_of(room, link), desk.is_waiting(room, link)
    return partial(visit, "forum/alert.html", room=room, errors=errors, is_waiting=is_waiting)


@fragment("moderate.game")
def forum_card(visit: Visit, room: Room) -> Markup:
    return partial(visit, "forum/card.html", room=room)


@router.get("/games/{game_id}/forum")
def forum_page(visit: Visiting, game_id: int) -> Response:
    return _page(visit, game_id, Fields({}))


def _page(
    visit: Visit, game_id: int, typed: Fields, error: Refused | None = None, **values: Any
) -> Response:
    with visit.reading(game_id) as room:
        link, own = link_of(room), room.seat_of(visit.account_id)
        state = link and desk.describe(visit, room, link)
        members = {each.seat: each for each in state.members} if state else {}
        return page(
            visit,
            values.pop("template", "forum/forum.html"),
            visit.speaker(room),
            status_of(error) if error else 200,
            error=error and error.reason,
            room=room,
            link=link,
            state=state,
            own=own,
            members=members,
            vacant=[seat for seat in room.seats if link and desk.is_vacant(room, seat)],
            moderates=room.is_moderator(visit.account_id),
            is_overdue=is_overdue(room),
            forums={kind: DIALECTS[kind].name for kind in (*ADAPTERS, *PASTED)},
            forms=list(dict.fromkeys(usage(kind, visit.language) for kind in room.rules.actions)),
            usual_wait=link and usual_wait(link),
            typed=typed,
            **values,
        )


def _doing(
    visit: Visit, game_id: int, form: Fields, work: Callable[[], Response | None]
) -> Response:
    try:
        return work() or redirect(visit, f"/games/{game_id}/forum")
    except Refused as error:
        if status_of(error) in (401, 403, 404):
            raise
        return _page(visit, game_id, form, error)


@router.post("/games/{game_id}/forum")
def save_and_test(visit: Visiting, game_id: int, form: Submitted) -> Response:
    def work() -> None:
        if "kind" in form:
            texts = {name: form[name] for name in _TEXT_FIELDS}
            numbers = {name: form.number(name) for name in _NUMBER_FIELDS}
            given = validated(LinkIn, {**texts, **numbers, "joining": "joining" in form})
            desk.save(visit, game_id, given)
        desk.test(visit, game_id)

    return _doing(visit, game_id, form, work)


@router.post("/games/{game_id}/forum/unlink")
def unlink(visit: Visiting, game_id: int, form: Submitted) -> Response:
    return _doing(visit, game_id, form, lambda: desk.unlink(visit, game_id))


@router.post("/games/{game_id}/forum/me")
def link_own_name(visit: Visiting, game_id: int, form: Submitted) -> Response:
    return _doing(visit, game_id, form, lambda: desk.link_own_name(visit, game_id, form["own"]))


@router.post("/games/{game_id}/forum/members")
def change_members(visit: Visiting, game_id: int, form: Submitted) -> Response:
    def work() -> None:
        if (number := form.number("forget")) is not None:
            desk.forget_member(visit, game_id, number)
        else:
            desk.seat_member(visit, game_id, form["name"], form.number("seat"))

    return _doing(visit, game_id, form, work)


@router.get("/games/{game_id}/forum/members/{seat}/secrets")
def secrets_page(visit: Visiting, game_id: int, seat: int) -> Response:
    answers = [desk.secrets_to_relay(visit, game_id, seat)]
    return _page(visit, game_id, Fields({}), template="forum/answers.html", answers=answers)


@router.post("/games/{game_id}/forum/paste")
def paste(visit: Visiting, game_id: int, form: Submitted) -> Response:
    def work() -> Response:
        text = decode(form.files["file"]) if "file" in form.files else form["html"] or form["text"]
        found = desk.preview(visit, game_id, text, private="private" in form)
        return _page(visit, game_id, form, template="forum/preview.html", found=found)

    return _doing(visit, game_id, form, work)


@router.post("/games/{game_id}/forum/confirm")
def confirm(visit: Visiting, game_id: int, form: Submitted) -> Response:
    def work() -> Response:
        posts = [
            {name: form[f"{name}.{place}"] for name in ("seat", "text", "key")}
            for place in range(MOST_POSTS)
            if f"chosen.{place}" in form
        ]
        numbers = {name: form.number(name) for name in ("phase", "serial")}
        given = validated(Confirmation, {**numbers, "posts": posts, "last": "last" in form})
        answers = desk.confirm(visit, game_id, given)
        if any(answer.text for answer in answers):
            return _page(visit, game_id, form, template="forum/answers.html", answers=answers)
        return redirect(visit, f"/games/{game_id}/forum", msg("Saved."))

    return _doing(visit, game_id, form, work)
