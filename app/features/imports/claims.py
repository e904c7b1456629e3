"""Players claim the seats of an imported game, each with a private link."""

import secrets

from sqlalchemy import delete, select

from app.features.attendance.models import Insider
from app.features.attendance.vacancies import hand_over
from app.features.attendance.waiting_list import require_eligible
from app.features.imports.models import Claim
from app.features.imports.schemas import ClaimLink
from app.i18n import msg
from app.problems import NotFound
from app.server.auth.models import Account
from app.server.limits import rates
from app.server.play import OPEN, PAUSED, RUNNING, LoadedGame, Seat
from app.server.play.clock import change_game
from app.server.play.seats import LONGEST_PHRASE, start
from app.server.web import RequestContext
from app.server.web.context import same_secret
from app.typed_text import clean_line


def new_key() -> str:
    return secrets.token_urlsafe(16)


def _claims(game: LoadedGame) -> list[tuple[Seat, Claim]]:
    by_id = {seat.id: seat for seat in game.seats}
    found = game.session.scalars(select(Claim).where(Claim.seat_id.in_(by_id)).order_by("seat_id"))
    return [(by_id[claim.seat_id], claim) for claim in found]


def _is_free(seat: Seat) -> bool:
    return seat.account_id is None and bool(seat.away or not seat.bot) and not seat.out


def links_of(game: LoadedGame) -> list[ClaimLink]:
    if game.row.status not in (OPEN, RUNNING, PAUSED) or not any(map(_is_free, game.seats)):
        return []
    return [
        ClaimLink(seat.number, seat.name, c.key, game.site.url(f"/games/{game.id}/claim/{c.key}"))
        for seat, c in _claims(game)
        if _is_free(seat)
    ]


def seat_for(game: LoadedGame, key: str) -> Seat:
    for link in links_of(game):
        if same_secret(key, link.key):
            return game.seats[link.seat]
    raise NotFound(msg("This link is no longer valid."))


def claim_seat(ctx: RequestContext, game_id: int, key: str, phrase: str) -> None:
    """The game starts when every living seat has a player or a bot."""
    caller = ctx.require_caller()
    phrase = clean_line(phrase, msg("Dice phrase"), LONGEST_PHRASE, required=False)
    ctx.spend(rates.CHANGES)
    with change_game(ctx.site, game_id) as game:
        seat = seat_for(game, key)
        _clear_if_own_secrets(game, seat, caller.id)
        if game.has_started:
            text = hand_over(game, seat, game.session.get_one(Account, caller.id))
        else:
            require_eligible(game, caller.id, seat)
            seat.account_id, seat.phrase = caller.id, phrase or seat.phrase
            text = msg("{new} takes the seat of {name}.", new=caller.name, name=seat.name)
        game.log("claim", text, detail={"seat": seat.number})
        if game.row.status == OPEN and not any(map(_is_free, game.seats)):
            start(game)


def _clear_if_own_secrets(game: LoadedGame, seat: Seat, account_id: int) -> None:
    """A moderator who imported one seat's secrets and no other's may play that seat."""
    if not game.has_started and [each for each, c in _claims(game) if c.exposed] == [seat]:
        game.session.execute(delete(Insider).filter_by(game_id=game.id, account_id=account_id))


def renew_link(game: LoadedGame, seat: Seat) -> None:
    if game.row.opening and (claim := game.session.get(Claim, seat.id)):
        claim.key = new_key()
        if claim.exposed and game.is_moderator(seat.account_id):
            game.session.merge(Insider(game_id=game.id, account_id=seat.account_id, window=0))


def delete_link(game: LoadedGame, seat: Seat) -> None:
    game.session.execute(delete(Claim).filter_by(seat_id=seat.id))
