"""Real players taking the named seats of an imported game, each by a link of their own."""

import secrets
from dataclasses import dataclass

from sqlalchemy import delete, select

from app.attendance.tables import Insider
from app.attendance.vacancies import hand_over
from app.attendance.waiting import bar_to
from app.i18n import msg
from app.identity.tables import Account
from app.imports.tables import Claim
from app.limits import rates
from app.play import signals
from app.play.advancing import advance
from app.play.room import Room, locked
from app.play.seating import LONGEST_PHRASE, start
from app.play.tables import OPEN, PAUSED, RUNNING, Seat
from app.problems import Conflict, NotFound
from app.typed_text import clean_line
from app.web import Visit
from app.web.visits import same_secret


@dataclass(frozen=True, slots=True)
class ClaimLink:
    seat: int
    name: str
    key: str
    url: str


def new_key() -> str:
    return secrets.token_urlsafe(16)


def _claims(room: Room) -> list[tuple[Seat, Claim]]:
    by_id = {seat.id: seat for seat in room.seats}
    found = room.session.scalars(select(Claim).where(Claim.seat_id.in_(by_id)).order_by("seat_id"))
    return [(by_id[claim.seat_id], claim) for claim in found]


def _is_free(seat: Seat) -> bool:
    return seat.account_id is None and bool(seat.away or not seat.bot) and not seat.out


def links_of(room: Room) -> list[ClaimLink]:
    if room.row.status not in (OPEN, RUNNING, PAUSED) or not any(map(_is_free, room.seats)):
        return []
    return [
        ClaimLink(seat.number, seat.name, c.key, room.site.url(f"/games/{room.id}/claim/{c.key}"))
        for seat, c in _claims(room)
        if _is_free(seat)
    ]


def seat_for(room: Room, key: str) -> Seat:
    for link in links_of(room):
        if same_secret(key, link.key):
            return room.seats[link.seat]
    raise NotFound(msg("This link is no longer valid."))


def claim_seat(visit: Visit, game_id: int, key: str, phrase: str) -> None:
    """The game starts when every living seat has a player or a bot."""
    caller = visit.require_caller()
    phrase = clean_line(phrase, msg("Dice phrase"), LONGEST_PHRASE, required=False)
    visit.spend(rates.CHANGES)
    with locked(visit.site, game_id) as room:
        seat = seat_for(room, key)
        _clear_if_own_secrets(room, seat, caller.id)
        if room.has_started:
            told = hand_over(room, seat, room.session.get_one(Account, caller.id))
        elif bar := bar_to(room, caller.id, seat):
            raise Conflict(bar)
        else:
            seat.account_id, seat.phrase = caller.id, phrase or seat.phrase
            told = msg("{new} takes the seat of {name}.", new=caller.name, name=seat.name)
        room.log("claim", told, detail={"seat": seat.number})
        if room.row.status == OPEN and not any(map(_is_free, room.seats)):
            start(room)
    advance(visit.site, game_id)


def _clear_if_own_secrets(room: Room, seat: Seat, account_id: int) -> None:
    """A moderator who imported one seat's secrets and no other's may play that seat."""
    if not room.has_started and [each for each, c in _claims(room) if c.exposed] == [seat]:
        room.session.execute(delete(Insider).filter_by(game_id=room.id, account_id=account_id))


@signals.unseating.connect
def _renew_link(room: Room, seat: Seat) -> None:
    if room.row.opening and (claim := room.session.get(Claim, seat.id)):
        claim.key = new_key()
        if claim.exposed and room.is_moderator(seat.account_id):
            room.session.merge(Insider(game_id=room.id, account_id=seat.account_id, window=0))


@signals.reseated.connect
def _end_link(room: Room, seat: Seat) -> None:
    room.session.execute(delete(Claim).filter_by(seat_id=seat.id))
