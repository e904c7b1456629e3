"""Hide or rename what was reported."""

from collections.abc import Sequence

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from app.engine import Refused, Speaker
from app.features.abuse_reports.models import GAME, MESSAGE, AbuseReport
from app.features.accounts.deletion import games_naming
from app.features.accounts.name_removal import rename_in_history
from app.features.chat.models import EVERYONE, Bookmark, ChatMessage
from app.features.chat.threads import PUBLIC, topic_of
from app.features.notifications.addresses import confirmed_address
from app.features.notifications.models import Notice
from app.i18n import DEFAULT_LANGUAGE, msg
from app.problems import Conflict
from app.server.admin import log_action
from app.server.auth.accounts import clean_name, name_taken, require_free_name
from app.server.auth.models import Account
from app.server.db import skip_on_error
from app.server.mail.messages import send_mail
from app.server.play import LoadedGame
from app.server.play.loaded_game import lock_game
from app.server.play.seats import LONGEST_TITLE, free_name
from app.server.site import Site
from app.typed_text import clean_line, name_key


def _no_change() -> Conflict:
    return Conflict(msg("That changes nothing."))


def shown_copies(session: Session, report: AbuseReport) -> Sequence[ChatMessage]:
    """The sender's own copy of a private message is left out, so hiding it tells them nothing."""
    query = select(ChatMessage).filter_by(
        game_id=report.game_id, sender=report.account_id, at=report.sent_at, text=report.text
    )
    is_private = ChatMessage.reader.not_in([EVERYONE, report.account_id])
    is_like = is_private if report.is_private else ChatMessage.reader == EVERYONE
    return session.scalars(query.where(is_like, ~ChatMessage.hidden)).all()


def hide(site: Site, admin_id: int, report: AbuseReport) -> None:
    if report.game_id is None:
        raise _no_change()
    with lock_game(site, report.game_id) as game:
        if report.kind == MESSAGE:
            _hide_message(game, report)
            text = msg("Hid a reported message in game {id}", id=game.id)
        else:
            _make_private(game)
            text = msg("Made game {id} private", id=game.id)
        log_action(site, game.session, admin_id, text)


def _hide_message(game: LoadedGame, report: AbuseReport) -> None:
    """The game's log is public, so it says nothing of a private message."""
    copies = shown_copies(game.session, report)
    if not copies:
        raise _no_change()
    for copy in copies:
        copy.hidden = True
        quoting = {"game_id": game.id, "account_id": copy.reader, "topic": topic_of(copy.thread)}
        game.session.execute(delete(Notice).filter_by(**quoting))
    if not report.is_private:
        game.session.get_one(Bookmark, (game.id, EVERYONE, PUBLIC)).hides += 1
        text = msg("An administrator hid a message by {name}.", name=copies[0].author)
        game.log("hide", text, detail={"number": copies[0].number})


def _make_private(game: LoadedGame) -> None:
    if not game.row.public:
        raise _no_change()
    game.row.public, game.row.options = False, game.row.options | {"public": False}
    game.options = game.options.model_copy(update={"public": False})
    game.log("settings", msg("An administrator made this game private."))


def rename(
    site: Site, admin_id: int, report: AbuseReport, account: Account | None, name: str
) -> None:
    """`account` is the one that the report shows: renaming a hidden sender would unmask them."""
    if account:
        _rename_account(site, admin_id, account.id, clean_name(name))
    elif report.kind == GAME and report.game_id:
        with lock_game(site, report.game_id) as game:
            game.row.title = clean_line(name, msg("Title"), LONGEST_TITLE)
            game.log("settings", msg("An administrator renamed this game."))
            log_action(site, game.session, admin_id, msg("Renamed game {id}", id=game.id))
    else:
        raise Refused(msg("That changes nothing."))


def _rename_account(site: Site, admin_id: int, account_id: int, new: str) -> None:
    try:
        with site.db.write() as session:
            require_free_name(session, new)
            account = session.get_one(Account, account_id)
            old, games = account.name, games_naming(session, account)
            account.name, account.name_key = new, name_key(new)
            log_action(site, session, admin_id, msg("Renamed an account"), account_id=account_id)
            if address := confirmed_address(account):
                say = Speaker(account.language or DEFAULT_LANGUAGE).say
                text = msg("An administrator renamed your account. Log in as “{name}”.", name=new)
                send_mail(site, session, address, say(msg("New name")), say(text))
    except IntegrityError:
        raise name_taken(new) from None
    for game_id in games:
        with skip_on_error(f"a renaming in game {game_id}"), lock_game(site, game_id) as game:
            _rename_in_game(game, account_id, old, new)


def _rename_in_game(game: LoadedGame, account_id: int, old: str, new: str) -> None:
    """An anonymous seat keeps its name, as does one that an unstarted import's position names."""
    seat = game.seat_of(account_id)
    if seat and seat.name == old and not (game.options.anonymous or game.row.opening):
        new = seat.name = free_name(game, new)
    if old not in game.players:
        rename_in_history(game, old, new)
        theirs = update(ChatMessage).filter_by(game_id=game.id, sender=account_id, author=old)
        game.session.execute(theirs.values(author=new))
