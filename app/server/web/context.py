"""One request: who is asking, in which language, and which games they may open."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

from fastapi import Depends, Request
from sqlalchemy import bindparam, select

from app.engine import Refused, Speaker, Viewer
from app.i18n import LANGUAGES, msg
from app.lazy import cached_property
from app.problems import Forbidden, Unauthenticated
from app.server.auth.credentials import SESSION, TOKEN, Caller, digest_of, holders
from app.server.limits import rates
from app.server.limits.addresses import address_of
from app.server.limits.counters import spend
from app.server.play.clock import change_game
from app.server.play.loaded_game import LoadedGame, no_such_game, read_game
from app.server.play.models import OPEN, GameRow, Seat
from app.server.site import Site
from app.server.web.access import PRACTICE, SANDBOX, allows
from app.server.web.languages import preferred_language

SESSION_COOKIE, CSRF_COOKIE, LANGUAGE_COOKIE = "warpost_session", "warpost_csrf", "warpost_language"

_IS_PUBLIC = select(GameRow.id).where(GameRow.id == bindparam("id"), GameRow.public)


def same_secret(given: str | None, expected: str | None) -> bool:
    if not given or not expected:
        return False
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.scope["site"]
        self._last_speaker: Speaker | None = None
        self._has_paid = False

    @cached_property
    def caller(self) -> Caller | None:
        """The logged-in account. This reads the database, so call it before opening a session."""
        found = self.account
        return None if found and found.is_guest and not self._is_for_guests() else found

    def _is_for_guests(self) -> bool:
        """A guest counts as logged in only for practice, which is private and has no invitation."""
        if not allows(self.request, PRACTICE) or "invite" in self.request.query_params:
            return False
        game_id = self.request.path_params.get("game_id")
        if game_id is None:
            return True
        # FastAPI also reads "+5" and "5.0" as 5, so an id that is not plain digits is refused.
        is_plain = game_id.isascii() and game_id.isdigit() and len(game_id) < 10
        return is_plain and not self.site.db.rows(_IS_PUBLIC, id=int(game_id))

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
    def read_game(self, game_id: int) -> Iterator[LoadedGame]:
        """A game that this caller may see. Any other is a 404."""
        account_id = self.account_id
        with read_game(self.site, game_id) as game, self._naming(self._admit(game, account_id)):
            yield game

    @contextmanager
    def change_game(self, game_id: int, invite: str | None = None) -> Iterator[LoadedGame]:
        account_id = self.require_caller().id
        self.pay_for_change()
        with (
            change_game(self.site, game_id) as game,
            self._naming(self._admit(game, account_id, invite)),
        ):
            yield game

    def admit(self, game: LoadedGame) -> LoadedGame:
        """For a game that was loaded on this caller's behalf."""
        return self._admit(game, self.account_id)

    @contextmanager
    def _naming(self, game: LoadedGame) -> Iterator[None]:
        try:
            yield
        except Refused:
            self.keep_names_of(game)
            raise

    def keep_names_of(self, game: LoadedGame) -> None:
        self._last_speaker = self.speaker(game)

    @property
    def last_speaker(self) -> Speaker:
        """Knows the names of the game in which something was refused, after its session."""
        return self._last_speaker or self.speaker()

    def _admit(
        self, game: LoadedGame, account_id: int | None, invite: str | None = None
    ) -> LoadedGame:
        row = game.row
        if game.is_sandbox:
            return self._admit_maker(game, account_id)
        if game.is_practice and not allows(self.request, PRACTICE):
            raise no_such_game()
        if row.public or game.seat_of(account_id) or game.is_moderator(account_id):
            return game
        invite = invite or self.request.query_params.get("invite")
        if row.status == OPEN and same_secret(invite, row.invite):
            return game
        raise no_such_game()

    def _admit_maker(self, game: LoadedGame, account_id: int | None) -> LoadedGame:
        if account_id != game.row.maker_id or not allows(self.request, SANDBOX):
            raise no_such_game()
        if asked := self.request.query_params.get("seat"):
            game.driven = next((seat for seat in game.seats if str(seat.number) == asked), None)
            if game.driven is None:
                reason = msg("“{text}” is not a known {noun}.", text=asked[:40], noun=msg("player"))
                raise Refused(reason)
        return game

    def keeping_seat(self, game: LoadedGame, path: str) -> str:
        """An address of this game that stays with the seat chosen in a sandbox."""
        return f"{path}?seat={game.driven.number}" if game.driven else path

    def viewer(self, game: LoadedGame) -> Viewer:
        return game.viewer_for(self.account_id)

    def speaker(self, game: LoadedGame | None = None) -> Speaker:
        return game.speaker(self.language, self.viewer(game)) if game else Speaker(self.language)

    def require_seat(self, game: LoadedGame) -> Seat:
        seat = game.seat_of(self.require_caller().id)
        if seat is None:
            raise Forbidden(msg("You have no seat in this game."))
        return seat

    def require_moderator(self, game: LoadedGame) -> Caller:
        caller = self.require_caller()
        if not game.is_moderator(caller.id):
            raise Forbidden(msg("Only the game's moderator may do this."))
        return caller


async def get_context(request: Request) -> RequestContext:
    ctx: RequestContext = request.scope.get("context") or RequestContext(request)
    request.scope["context"] = ctx
    return ctx


Context = Annotated[RequestContext, Depends(get_context)]
