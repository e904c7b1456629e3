"""Giving orders through the page's plain forms."""

from fastapi import Response

from app.engine import Mode, Refused
from app.orders import Entry, entries_of, read_form, read_text
from app.play.advancing import advance
from app.play.ordering import act, save_orders
from app.play.room import Room
from app.play.tables import Seat
from app.problems import BadOrders, no_such_page
from app.table.pads import orders_in, replace_standing
from app.table.pages import game_page
from app.web import Fields, Submitted, Visit, Visiting, page_router, redirect

router = page_router()

_FIELD = "order."
"""An order's own fields have this prefix, so they never clash with the form's."""


@router.post("/games/{game_id}/orders/{mode}")
def give_orders(visit: Visiting, game_id: int, mode: str, form: Submitted) -> Response:
    """The form holds `text`, one order's fields, a place to `remove` or `raise`, or `ready`."""
    if mode not in tuple(Mode):
        raise no_such_page()
    visit.require_caller()
    try:
        with visit.locked(game_id) as room:
            unplayed = _give(visit, room, visit.require_seat(room), Mode(mode), form)
    except Refused as error:
        with visit.reading(game_id) as room:
            return game_page(visit, room, error, {mode: form.values})
    if room.is_due:
        advance(visit.site, game_id)
    notice = unplayed[0].reason if unplayed else None
    table = visit.keeping_seat(room, f"/games/{game_id}")
    return redirect(visit, f"{table}#orders", notice, visit.last_speaker)


def _give(visit: Visit, room: Room, seat: Seat, mode: Mode, form: Fields) -> list[Entry]:
    entries = _entries(visit, room, seat, mode, form)
    if mode is Mode.LIVE:
        unplayed = act(room, seat, entries, form.number("after"))
        visit.keep_names_of(room)
        return unplayed
    if mode is Mode.STANDING:
        replace_standing(room, seat, entries, form.number("revision"))
    else:
        ready = form["ready"] == "true" if "ready" in form else None
        phase, revision = form.number("phase") or 0, form.number("revision")
        save_orders(room, seat, entries, phase=phase, ready=ready, revision=revision)
    return []


def _entries(visit: Visit, room: Room, seat: Seat, mode: Mode, form: Fields) -> list[Entry]:
    """Changes apply to the list that the page showed, so a form sent twice counts once."""
    lexicon = visit.speaker(room).lexicon
    if "text" in form:
        return read_text(room.rules, form["text"], lexicon)
    if "shown" not in form:
        entries = entries_of(orders_in(room, seat, mode))
    else:
        entries = read_text(room.rules, form["shown"], lexicon)
    if "remove" in form:
        return [entry for place, entry in enumerate(entries) if place != form.number("remove")]
    if (place := form.number("raise")) and place < len(entries):
        entries.insert(place - 1, entries.pop(place))
    own = {k.removeprefix(_FIELD): v for k, v in form.values.items() if k.startswith(_FIELD)}
    if own:
        added = read_form(room.rules, own, lexicon)
        added.line = len(entries) + 1
        if added.action is None:
            raise BadOrders([added])
        entries.append(added)
    return entries
