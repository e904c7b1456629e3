"""An account has at most one practice game of each variant."""

from sqlalchemy import Select, select
from sqlalchemy.orm import Session, defer

from app.engine import Speaker
from app.features.lobby.moderator_actions import BOT_NAMES
from app.features.practice.models import Guide
from app.features.sandbox.retention import discard
from app.games import MAIN_GAME, game_type
from app.i18n import msg
from app.problems import Unauthenticated
from app.server.auth.models import Account
from app.server.play.loaded_game import lock
from app.server.play.models import RUNNING, GameRow, Seat
from app.server.play.seats import create_game, read_settings, take_seat
from app.server.site import Site

_SEATS = 4


def games_of(account_id: int) -> Select[GameRow]:
    """Practice or not, newest first."""
    query = select(GameRow).join(Seat).where(Seat.account_id == account_id)
    return query.options(defer(GameRow.state)).order_by(GameRow.id.desc())


def practice_game(
    site: Site, session: Session, account_id: int, key: str, language: str, *, afresh: bool = False
) -> int:
    """The id of the one in play, or of a new one that takes the place of the last."""
    # The account's lock makes a double click start one game.
    account = session.get(Account, account_id, with_for_update={"key_share": True})
    if account is None:
        raise Unauthenticated(msg("Log in to do this."))
    played = games_of(account_id).where(GameRow.game == key).limit(1)
    is_guided = key == MAIN_GAME and session.scalar(played) is None
    if last := session.scalar(played.where(GameRow.practice)):
        if last.status == RUNNING and not afresh:
            return last.id
        is_guided = last.status == RUNNING and session.get(Guide, last.id) is not None
        lock(site, session, last.id)
        discard(session, last.id)

    kind = game_type(key)
    seats = max(kind.min_players, min(_SEATS, kind.max_players))
    rules, options = read_settings(key, {"seats": seats, "public": False, "talk": "none"})
    title = Speaker(language).say(msg("Practice"))
    game = create_game(site, session, account_id, title, rules, options)
    game.row.practice, game.row.moderators = True, []
    if is_guided:
        session.add(Guide(game_id=game.id))
    take_seat(game, account.name, account_id)
    for name in BOT_NAMES[: seats - 1]:
        take_seat(game, name, bot="smart")
    return game.id
