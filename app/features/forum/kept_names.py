"""Keeps the players' forum names when a game moves between pasting and a bot."""

from collections.abc import Mapping
from typing import Any

from app.engine import Refused
from app.features.forum.adapters.base import User
from app.features.forum.members import attach, linked_members, member_of
from app.features.forum.models import Link
from app.features.forum.queue import warn_moderators
from app.i18n import msg
from app.server.play import LoadedGame
from app.typed_text import name_key


def names_of(game: LoadedGame, link: Link) -> list[Any]:
    """Return a value for `Link.names_to_find`."""
    linked = [[seat.number, seat.account_id, member.name] for seat, member in linked_members(game)]
    return [*linked, *(link.names_to_find or ())]


def restore_names(game: LoadedGame, link: Link, found: Mapping[str, User]) -> None:
    """Link each waiting name to its seat, unless the seat has changed hands or has another."""
    seats, lost = {(seat.number, seat.account_id): seat for seat in game.seats}, []
    for number, account_id, name in link.names_to_find or ():
        seat = seats.get((number, account_id))
        if seat is None or member_of(game, seat) or (seat.bot and not seat.away):
            continue
        user = User(name_key(name), name) if link.is_pasted else found.get(name)
        try:
            if user:
                attach(game, link, seat, user)
        except Refused:
            user = None
        lost += [] if user else [name]
    link.names_to_find = None
    if lost and not game.options.anonymous:
        notice = msg("These forum names must be linked again: {names}", names=", ".join(lost))
        warn_moderators(game, notice)
