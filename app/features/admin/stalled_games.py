"""What an administrator may do to a game without seeing into it. Its own log says so too."""

from app.features.attendance.lookup import account_named
from app.features.attendance.waiting_list import remove_from_waiting_list, why_barred_as_member
from app.features.moderation.action_base import is_player
from app.features.notifications import notify_accounts, notify_moderators, notify_seats
from app.i18n import msg
from app.problems import Conflict
from app.server.admin import log_action
from app.server.auth.models import Account
from app.server.play import CANCELLED, FINISHED, PAUSED, BrokenGame, LoadedGame
from app.server.play.clock import change_game
from app.server.play.deadlines import resume
from app.server.play.faults import NEEDS_OPERATOR
from app.server.play.loaded_game import lock_game, no_such_game
from app.server.play.models import Moderator
from app.server.site import Site


def _require_real(game: LoadedGame) -> None:
    if game.is_sandbox or game.is_practice:
        raise no_such_game()


def retry(site: Site, admin_id: int, game_id: int) -> None:
    """Resume a game that an error paused. If the cause remains, it is paused again."""
    try:
        with change_game(site, game_id) as game:
            _require_real(game)
            if not (game.row.status == PAUSED and game.row.fault):
                raise Conflict(msg("That changes nothing."))
            game.check()
            resume(game)
            game.log("resume", msg("An administrator resumed the game."))
            log_action(site, game.session, admin_id, msg("Retried game {id}", id=game_id))
    except BrokenGame:
        raise Conflict(NEEDS_OPERATOR) from None


def appoint_moderator(site: Site, admin_id: int, game_id: int, name: str) -> None:
    """A moderator can open the secrets, so it is never an administrator or one of its players."""
    try:
        with lock_game(site, game_id) as game:
            is_done = _appoint(game, admin_id, name)
    except BrokenGame:
        raise Conflict(NEEDS_OPERATOR) from None
    if not is_done:
        raise Conflict(msg("The new moderator must be no administrator, and no player of it."))


def _appoint(game: LoadedGame, admin_id: int, name: str) -> bool:
    _require_real(game)
    if game.row.status in (FINISHED, CANCELLED):
        raise Conflict(msg("The game is over."))
    site, session, account = game.site, game.session, account_named(game, name)
    if account.is_admin:
        return False
    if is_player(game, account.id) or why_barred_as_member(game, account.id, None):
        if game.hides_accounts:
            # The refusal shows that the account plays, so trying names must not go unseen.
            text = msg("An administrator tried to make a player of this game its moderator.")
            game.log("refused", text)
            log_action(site, session, admin_id, msg("Was refused in game {id}", id=game.id))
        return False
    if game.is_moderator(account.id):
        raise Conflict(msg("That changes nothing."))
    _add_moderator(game, account)
    text = msg("Gave game {id} a moderator", id=game.id)
    log_action(site, session, admin_id, text, account_id=account.id)
    return True


def _add_moderator(game: LoadedGame, account: Account) -> None:
    text = msg("An administrator made {name} a moderator of this game.", name=account.name)
    if game.hides_accounts:
        text = msg("An administrator gave this game a new moderator.")
    notify_seats(game, game.seats, text, topic="new moderator", path="/log")
    notify_moderators(game, text, topic="new moderator", path="/log")
    remove_from_waiting_list(game, account.id)
    game.row.moderators.append(Moderator(account_id=account.id))
    game.log("add_moderator", text)
    welcome = msg("You are now a moderator of this game.")
    notify_accounts(game, [account.id], welcome, topic="add_moderator", path="/moderate")
