"""One request: who is asking, in which language, and which games they may open."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Annotated, TypeVar

from fastapi import Depends, Request
from sqlalchemy import bindparam, select

from app.engine import Refused, Speaker, Viewer
from app.i18n import DEFAULT_LANGUAGE, LANGUAGES, msg
from app.lazy import cached_property
from app.problems import Forbidden, Unauthenticated
from app.server.auth.credentials import (
    SEAT_SESSION,
    SESSION,
    TOKEN,
    Caller,
    digest_of,
    find_callers,
)
from app.server.limits import rates
from app.server.limits.addresses import address_of
from app.server.limits.counters import spend
from app.server.play import OPEN, GameRow, LoadedGame, Seat
from app.server.play.clock import change_game
from app.server.play.loaded_game import no_such_game, read_game
from app.server.play.postponing import with_long_work_outside
from app.server.site import Site
from app.server.web.access import PRACTICE, SANDBOX, SEAT_LINK, allows

T = TypeVar("T")

SESSION_COOKIE, CSRF_COOKIE, LANGUAGE_COOKIE = "warpost_session", "warpost_csrf", "warpost_language"
SEAT_COOKIE = "warpost_seat_{}"
"""One for each game, so that a browser can hold seats in several."""

_IS_PUBLIC = select(GameRow.id).where(GameRow.id == bindparam("id"), GameRow.public)
_SEATED = select(Seat.account_id, Seat.link_account_id).where(Seat.game_id == bindparam("id"))


def same_secret(given: str | None, expected: str | None) -> bool:
    if not given or not expected:
        return False
    return secrets.compare_digest(given.encode(errors="replace"), expected.encode(errors="replace"))


def plain_id(text: str) -> int | None:
    """FastAPI also reads "+5" and "5.0" as 5, so an id that is not plain digits is refused."""
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


@lru_cache(maxsize=256)
def preferred_language(accept_language: str) -> str:
    ours = {code.partition("_")[0]: code for code in LANGUAGES}
    best, best_weight = DEFAULT_LANGUAGE, 0.0
    for item in accept_language.lower().split(","):
        tag, _, quality = item.replace(" ", "").partition(";q=")
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        code = ours.get(tag.partition("-")[0])
        if code and weight > best_weight:
            best, best_weight = code, weight
    return best


class RequestContext:
    def __init__(self, request: Request) -> None:
        self.request = request
        self.site: Site = request.scope["site"]
        self._last_speaker: Speaker | None = None
        self._is_counted = False

    @cached_property
    def caller(self) -> Caller | None:
        """The logged-in account. This reads the database, so call it before opening a session."""
        found = self.account
        return None if found and found.is_guest and not self._is_for_guests() else found

    def _is_for_guests(self) -> bool:
        """A guest counts as logged in only for practice, which is private and has no invitation."""
        if not allows(self.request, PRACTICE) or "invite" in self.request.query_params:
            return False
        if "game_id" not in self.request.path_params:
            return True
        return self.game_id is not None and not self.site.db.rows(_IS_PUBLIC, id=self.game_id)

    @property
    def game_id(self) -> int | None:
        return plain_id(self.request.path_params.get("game_id", ""))

    @cached_property
    def account(self) -> Caller | None:
        """The credential's account, including a guest on a route that does not allow guests."""
        if self.credential is None:
            return None
        digest, kind = self.credential
        found = find_callers(self.site, [digest]).get(self.credential)
        if found is None and kind == TOKEN:
            self.__dict__["account"] = None
            raise Unauthenticated(msg("This token is not valid."))
        return found

    @cached_property
    def credential(self) -> tuple[str, str] | None:
        """The digest and the kind of the credential by which this request acts."""
        return self._seat_credential() or self.login

    def _seat_credential(self) -> tuple[str, str] | None:
        """A seat link counts in its own game only, and yields to an account with a seat there."""
        if not self.seat_cookie or (self.login and self.login[1] == TOKEN):
            return None
        link = (digest_of(self.seat_cookie), SEAT_SESSION)
        found = find_callers(self.site, [each[0] for each in (link, self.login) if each])
        if link not in found:
            return None
        seats = self.site.db.rows(_SEATED, id=self.game_id)
        if self.login in found and any(s.account_id == found[self.login].id for s in seats):
            return None
        is_held = any(s.link_account_id == found[link].id and not s.account_id for s in seats)
        return link if is_held else None

    @property
    def seat_cookie(self) -> str | None:
        if not allows(self.request, SEAT_LINK):
            return None
        return self.request.cookies.get(SEAT_COOKIE.format(self.game_id))

    @property
    def has_seat_link(self) -> bool:
        """Whether the caller is a seat link, and so has no account to use."""
        return self.caller is not None and self.caller.is_seat_link

    @cached_property
    def logged_in(self) -> Caller | None:
        """The browser's real account, even where a seat link acts. This reads the database."""
        found = self.login and find_callers(self.site, [self.login[0]]).get(self.login)
        return found if found and not found.is_guest else None

    @cached_property
    def login(self) -> tuple[str, str] | None:
        """The digest and the kind of the request's token or session cookie."""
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

    def require_admin(self) -> Caller:
        caller = self.require_caller()
        if not caller.is_admin:
            raise Forbidden(msg("Only the site's administrators may do this."))
        return caller

    @property
    def address(self) -> str:
        return address_of(self.request.scope)

    def spend(self, rate: rates.Rate) -> None:
        """Count one use against the account, or else the address. Call it outside any session."""
        if self.site.config.rate_limits:
            spend(self.site, rate, f"account {self.account.id}" if self.account else self.address)

    def count_change(self) -> None:
        """Count the request against the limit on changes, once even if it is retried."""
        if not self._is_counted:
            self.spend(rates.CHANGES)
            self._is_counted = True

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
        """Read a game that this caller may see. Any other is a 404."""
        _ = self.caller  # Looked up before the session opens.
        with read_game(self.site, game_id) as game, self._keeping_names(self.admit(game)):
            yield game

    @contextmanager
    def change_game(self, game_id: int, invite: str | None = None) -> Iterator[LoadedGame]:
        """Lock a game that this logged-in caller may see; then commit, and advance it if due."""
        self.require_caller()
        self.count_change()
        with change_game(self.site, game_id) as game, self._keeping_names(self.admit(game, invite)):
            yield game

    def change_orders(self, game_id: int, apply: Callable[[LoadedGame], T]) -> T:
        """Like `change_game`, for reading or checking orders. `apply` may be run again."""

        def transaction() -> T:
            with self.change_game(game_id) as game:
                return apply(game)

        return with_long_work_outside(transaction)

    @contextmanager
    def _keeping_names(self, game: LoadedGame) -> Iterator[None]:
        try:
            yield
        except Refused:
            self.remember_speaker(game)
            raise

    def remember_speaker(self, game: LoadedGame) -> None:
        self._last_speaker = self.speaker(game)

    @property
    def last_speaker(self) -> Speaker:
        """A speaker that can word a game's refusal after the game's session has closed."""
        return self._last_speaker or self.speaker()

    def admit(self, game: LoadedGame, invite: str | None = None) -> LoadedGame:
        """Return the game if this caller may open it on this route, or raise a 404."""
        row, account_id = game.row, self.account_id
        if game.is_sandbox:
            return self._admit_maker(game)
        if game.is_practice and not allows(self.request, PRACTICE):
            raise no_such_game()
        is_visible = row.public if account_id else game.is_open_to_visitors
        if is_visible or game.seat_of(account_id) or game.is_moderator(account_id):
            return game
        invite = invite or self.request.query_params.get("invite")
        if row.status == OPEN and same_secret(invite, row.invite):
            return game
        raise no_such_game()

    def _admit_maker(self, game: LoadedGame) -> LoadedGame:
        if self.account_id != game.row.maker_id or not allows(self.request, SANDBOX):
            raise no_such_game()
        if asked := self.request.query_params.get("seat"):
            game.chosen_seat = next(
                (seat for seat in game.seats if str(seat.number) == asked), None
            )
            if game.chosen_seat is None:
                reason = msg("“{text}” is not a known {noun}.", text=asked[:40], noun=msg("player"))
                raise Refused(reason)
        return game

    def with_seat(self, game: LoadedGame, path: str) -> str:
        """Add the seat that was chosen in a sandbox to one of its paths."""
        return f"{path}?seat={game.chosen_seat.number}" if game.chosen_seat else path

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


def identify_together(contexts: Sequence[RequestContext]) -> list[bool]:
    """Look up several requests' accounts in one query. False is for an invalid credential."""
    digests = {ctx.credential[0] for ctx in contexts if ctx.credential}
    accounts = find_callers(contexts[0].site, digests)
    for ctx in contexts:
        if ctx.credential in accounts:
            ctx.account = accounts[ctx.credential]
    return [ctx.credential is None or ctx.credential in accounts for ctx in contexts]


async def get_context(request: Request) -> RequestContext:
    ctx: RequestContext = request.scope.get("context") or RequestContext(request)
    request.scope["context"] = ctx
    return ctx


Context = Annotated[RequestContext, Depends(get_context)]
