"""Opens a seat in a browser, and joins it to an account."""

from sqlalchemy import delete, select

from app.features.attendance.waiting_list import remove_from_waiting_list, why_barred
from app.features.notifications import SEAT_TOPIC, notify_accounts
from app.features.seat_links import links
from app.i18n import msg
from app.problems import Conflict, Forbidden, NotFound, moved_on
from app.server.auth.credentials import SEAT_SESSION, SESSION_LIFE, Caller, add_credential
from app.server.auth.models import ACTIVE, Account, Credential
from app.server.limits import rates
from app.server.play import LoadedGame, Seat, signals
from app.server.play.loaded_game import GameSignal, lock_game, read_game
from app.server.web import RequestContext

MOST_BROWSERS = 10

opened = GameSignal[[Seat], None]()
"""Sent when a link opens its seat in a new browser. The listener tells its player."""
renewed = GameSignal[[Seat], None]()
"""Sent when a browser has renewed its link. The listener sends the new one to its player."""
join_requested = GameSignal[[Seat, Caller], None]()
"""Sent when a browser asks to join its seat to an account. The listener asks its player."""


class LinkEnded(NotFound):
    def __init__(self) -> None:
        super().__init__(
            msg(
                "This link does not work. If the seat is still yours, send “link” to the"
                " game's bot in a private message on the forum."
            )
        )


def require_valid(ctx: RequestContext, game_id: int, key: str) -> None:
    """A missing game and a wrong key get the same answer."""
    try:
        with read_game(ctx.site, game_id) as game:
            if links.seat_with_key(game, key):
                return
    except NotFound:
        pass
    raise LinkEnded


def open_seat(ctx: RequestContext, game_id: int, key: str) -> str | None:
    """Return the browser's new secret, or None if it holds this seat already."""
    caller, account = ctx.caller, ctx.logged_in
    ctx.spend(rates.LOGINS)
    require_valid(ctx, game_id, key)
    with lock_game(ctx.site, game_id) as game:
        seat = links.seat_with_key(game, key)
        if seat is None or seat.link_account_id is None:
            raise LinkEnded
        if caller and caller.id == seat.link_account_id:
            return None
        if ctx.has_seat_link:
            raise Conflict(msg("This browser holds another seat in this game. Close that first."))
        if account and (reason := why_barred(game, account.id, seat)):
            text = msg("You are logged in as {name}. {reason}", name=account.name, reason=reason)
            raise Conflict(text)
        opened.send(game, seat)
        return _add_browser(game, seat.link_account_id)


def _add_browser(game: LoadedGame, account_id: int) -> str:
    game.session.get_one(Account, account_id).timezone = game.options.timezone
    own = select(Credential.id).filter_by(account_id=account_id).order_by(Credential.id.desc())
    oldest = game.session.scalars(own).all()[MOST_BROWSERS - 1 :]
    game.session.execute(delete(Credential).where(Credential.id.in_(oldest)))
    return add_credential(game.site, game.session, account_id, SEAT_SESSION, life=SESSION_LIFE)


def require_link(ctx: RequestContext) -> None:
    if not ctx.has_seat_link:
        raise Forbidden(msg("Open your seat with the link in the bot's private message."))


def renew_link(ctx: RequestContext, game_id: int) -> None:
    """The new link goes only to the forum, since the browser may not be its player's."""
    require_link(ctx)
    ctx.spend(rates.SEAT_LINKS)
    with ctx.change_game(game_id) as game:
        seat = ctx.require_seat(game)
        links.renew(game, seat, keep=ctx.credential[0] if ctx.credential else "")
        renewed.send(game, seat)


def ask_to_join(ctx: RequestContext, game_id: int) -> None:
    require_link(ctx)
    account = ctx.logged_in
    if account is None:
        raise Forbidden(msg("Log in to do this."))
    ctx.spend(rates.SEAT_LINKS)
    with ctx.change_game(game_id) as game:
        seat = ctx.require_seat(game)
        if reason := why_barred(game, account.id, seat):
            raise Conflict(reason)
        join_requested.send(game, seat, account)


def join(game: LoadedGame, seat: Seat, account_id: int) -> Account:
    """Call it once the seat's player has agreed. The account takes the place of the link."""
    account, old_id = game.session.get(Account, account_id), seat.link_account_id
    if account is None or account.status != ACTIVE or old_id is None:
        raise moved_on()
    if reason := why_barred(game, account.id, seat):
        raise Conflict(reason)
    links.end(game, seat)
    seat.account_id = account.id
    remove_from_waiting_list(game, account.id)
    signals.account_joined.send(game, old_id, account.id)
    text = msg("You now play this game as {name}.", name=seat.name)
    notify_accounts(game, [account.id], text, topic=SEAT_TOPIC)
    return account
