"""One request: who is asking, in which language, and which games they may open."""

import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request

from app.engine import Refused, Speaker, Viewer
from app.i18n import LANGUAGES, msg
from app.identity.credentials import SESSION, TOKEN, Caller, digest_of, holders
from app.lazy import cached_property
from app.limits import rates
from app.limits.addresses import address_of
from app.limits.counting import spend
from app.play.room import Room, locked, no_such_game, reading
from app.play.tables import OPEN, Seat
from app.problems import Forbidden, Unauthenticated
from app.site import Site
from app.web.languages import preferred_language

SESSION_COOKIE, CSRF_COOKIE, LANGUAGE_COOKIE = "warpost_session", "warpost_csrf", "warpost_language"

# A sandbox has a table, but no talk, posts or moderation.
_SANDBOX_PATH = re.compile(
    r"/games/[^/]+($|/(orders|actions|standing|offers|odds|pulse|events|settings|"
    r"rules|step|sandbox)\b)"
)
# A practice game has its history too. Outside these addresses, a guest is a visitor.
PRACTICE_PATH = re.compile(
    r"^(/api/v1)?(/practice\b|/games/[^/]+($|/(orders|actions|standing|offers|odds|pulse|events|"
    r"settings|rules|history|phases|charts|dice|luck|map|replay|export|deck|cards|practice)\b))"
)


def same_secret(given: str | None, expected: str | None) -> bool:
    if not given or not expected:
        return False
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))


class Visit:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.scope["site"]
        self._last_speaker: Speaker | None = None
        self._has_paid = False

    @cached_property
    def caller(self) -> Caller | None:
        """Reads the database, so ask for it before opening a session."""
        self.__dict__["caller"] = None
        found = self.account
        is_shut_out = found and found.is_guest and not PRACTICE_PATH.match(self.request.url.path)
        return None if is_shut_out else found

    @cached_property
    def account(self) -> Caller | None:
        """The caller, or a guest anywhere."""
        if self.credential is None:
            return None
        digest, kind = self.credential
        found = holders(self.site, [digest]).get(self.credential)
        if found is None and kind == TOKEN:
            self.__dict__["account"] = None
            raise Unauthenticated(msg("This token is not valid."))
        return found

    @cached_property
    def credential(self) -> tuple[str, str] | None:
        """The digest of the secret that was shown, and its kind."""
        scheme, _, token = self.request.headers.get("authorization", "").partition(" ")
        if scheme.lower() == "bearer":
            return digest_of(token.strip()), TOKEN
        session = self.request.cookies.get(SESSION_COOKIE)
        return (digest_of(session), SESSION) if session else None

    @property
    def account_id(self) -> int | None:
        return self.caller.id if self.caller else None

    def require_caller(self) -> Caller:
        if self.caller is None:
            raise Unauthenticated(msg("Log in to do this."))
        return self.caller

    @property
    def address(self) -> str:
        return address_of(self.request.scope)

    def spend(self, rate: rates.Rate) -> None:
        """Counts against the account, or else the address. Call it outside any session."""
        if self.site.config.rate_limits:
            spend(self.site, rate, f"account {self.account.id}" if self.account else self.address)

    def pay_for_change(self) -> None:
        """Once for a request, however often its change is tried."""
        if not self._has_paid:
            self.spend(rates.CHANGES)
            self._has_paid = True

    @cached_property
    def language(self) -> str:
        chosen = (self.caller and self.caller.language) or self.request.cookies.get(LANGUAGE_COOKIE)
        if chosen and chosen in LANGUAGES:
            return chosen
        return preferred_language(self.request.headers.get("accept-language", "")[:200])

    @cached_property
    def csrf(self) -> str:
        return self.request.cookies.get(CSRF_COOKIE) or secrets.token_urlsafe(24)

    @contextmanager
    def reading(self, game_id: int) -> Iterator[Room]:
        """A game that this caller may see. Any other is a 404."""
        account_id = self.account_id
        with reading(self.site, game_id) as room, self._naming(self._admit(room, account_id)):
            yield room

    @contextmanager
    def locked(self, game_id: int, invite: str | None = None) -> Iterator[Room]:
        account_id = self.require_caller().id
        self.pay_for_change()
        with (
            locked(self.site, game_id) as room,
            self._naming(self._admit(room, account_id, invite)),
        ):
            yield room

    def admit(self, room: Room) -> Room:
        """For a game that was loaded on this caller's behalf."""
        return self._admit(room, self.account_id)

    @contextmanager
    def _naming(self, room: Room) -> Iterator[None]:
        try:
            yield
        except Refused:
            self.keep_names_of(room)
            raise

    def keep_names_of(self, room: Room) -> None:
        self._last_speaker = self.speaker(room)

    @property
    def last_speaker(self) -> Speaker:
        """Knows the names of the game in which something was refused, after its session."""
        return self._last_speaker or self.speaker()

    def _admit(self, room: Room, account_id: int | None, invite: str | None = None) -> Room:
        row = room.row
        if room.is_sandbox:
            return self._admit_maker(room, account_id)
        if room.is_practice and not PRACTICE_PATH.match(self.request.url.path):
            raise no_such_game()
        if not room.is_practice and self.caller and self.caller.is_guest:
            self.caller = None
        if row.public or room.seat_of(account_id) or room.is_moderator(account_id):
            return room
        invite = invite or self.request.query_params.get("invite")
        if row.status == OPEN and same_secret(invite, row.invite):
            return room
        raise no_such_game()

    def _admit_maker(self, room: Room, account_id: int | None) -> Room:
        if account_id != room.row.maker_id or not _SANDBOX_PATH.search(self.request.url.path):
            raise no_such_game()
        if asked := self.request.query_params.get("seat"):
            room.driven = next((seat for seat in room.seats if str(seat.number) == asked), None)
            if room.driven is None:
                reason = msg("“{text}” is not a known {noun}.", text=asked[:40], noun=msg("player"))
                raise Refused(reason)
        return room

    def keeping_seat(self, room: Room, path: str) -> str:
        """An address of this game that stays with the seat chosen in a sandbox."""
        return f"{path}?seat={room.driven.number}" if room.driven else path

    def viewer(self, room: Room) -> Viewer:
        return room.viewer_for(self.account_id)

    def speaker(self, room: Room | None = None) -> Speaker:
        return room.speaker(self.language, self.viewer(room)) if room else Speaker(self.language)

    def require_seat(self, room: Room) -> Seat:
        seat = room.seat_of(self.require_caller().id)
        if seat is None:
            raise Forbidden(msg("You have no seat in this game."))
        return seat

    def require_moderator(self, room: Room) -> Caller:
        caller = self.require_caller()
        if not room.is_moderator(caller.id):
            raise Forbidden(msg("Only the game's moderator may do this."))
        return caller


async def visit_of(request: Request) -> Visit:
    visit: Visit = request.scope.get("visit") or Visit(request)
    request.scope["visit"] = visit
    return visit


Visiting = Annotated[Visit, Depends(visit_of)]
