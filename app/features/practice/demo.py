"""Games in progress against bots, for `warpost serve --demo`."""

import secrets

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.features.lobby.moderator_actions import BOT_NAMES
from app.features.practice.service import practice_game
from app.games import MAIN_GAME
from app.i18n import DEFAULT_LANGUAGE
from app.server.auth.accounts import create_account, find_account
from app.server.auth.models import Account
from app.server.auth.passwords import hash_password
from app.server.play import RUNNING, GameRow, Seat
from app.server.play.bot_moves import move_for
from app.server.play.clock import close_window
from app.server.play.seats import create_game, read_settings, take_seat
from app.server.site import Site

_BOTS = BOT_NAMES[:5]
_OPENING_TURN = 4


def open_demo(site: Site) -> str:
    """Return login instructions. The password is new each time, so that nobody can guess it."""
    password = secrets.token_hex(5)
    account = _demo_account(site, password)
    with site.db.write() as session:
        war = _forum_war(site, session, account)
        fellowship = practice_game(site, session, account.id, "fellowship", DEFAULT_LANGUAGE)
    return (
        f"Demo: open {site.url(f'/login?next=/games/{war}')}\n"
        f"  name: {account.name}\n  password: {password}\n"
        f"  Fellowship is at {site.url(f'/games/{fellowship}')}"
    )


def _forum_war(site: Site, session: Session, account: Account) -> int:
    playing = select(GameRow.id).join(Seat).where(Seat.account_id == account.id, ~Seat.out)
    playing = playing.where(GameRow.game == MAIN_GAME, GameRow.status == RUNNING, ~GameRow.practice)
    if game_id := session.scalar(playing):
        return game_id
    rules, options = read_settings(MAIN_GAME, {"seats": len(_BOTS) + 1})
    game = create_game(site, session, account.id, "Demo", rules, options)
    take_seat(game, account.name, account.id)
    for name in _BOTS:
        take_seat(game, name, bot="smart")
    while game.window and game.window.turn < _OPENING_TURN:
        for seat in game.seats:
            move_for(game, seat, "smart")
        close_window(game)
    return game.id


def _demo_account(site: Site, password: str) -> Account:
    """Reuse or create the demo account, and never take over a real user who is called demo."""
    hashed = hash_password(password)
    with site.db.write() as session:
        for name in ("demo", *(f"demo{number}" for number in range(2, 100))):
            account = find_account(session, name)
            if account is None:
                break
            if account.is_demo:
                account.password_hash = hashed
                return account
    account = create_account(site, name, password)
    with site.db.write() as session:
        session.get_one(Account, account.id).is_demo = True
    return account
