"""Send a report, and list the open ones for the administrators."""

from dataclasses import dataclass

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from app.engine import Refused
from app.features.abuse_reports.models import GAME, MESSAGE, NAME, AbuseReport
from app.features.abuse_reports.remedies import shown_copies
from app.features.abuse_reports.schemas import LONGEST_REASON, AbuseReportIn
from app.features.chat import threads
from app.features.chat.models import EVERYONE, ChatMessage
from app.i18n import Message, msg
from app.problems import NotFound
from app.server.admin import clear_alert, tell_administrators
from app.server.auth.accounts import require_account
from app.server.auth.models import ACTIVE, SUSPENDED, Account
from app.server.limits import rates
from app.server.play import BrokenGame, GameRow, LoadedGame
from app.server.site import Site
from app.server.web import RequestContext
from app.typed_text import clean_text

_ALERT = "reports"
_LISTED = 30


def send_report(ctx: RequestContext, given: AbuseReportIn) -> None:
    """Sending the same report again replaces its reason."""
    site, reporter_id = ctx.site, ctx.require_caller().id
    reason = clean_text(given.reason, msg("Reason"), LONGEST_REASON, required=False)
    new = _about_name(ctx, given) if given.kind == NAME else _about_game(ctx, given)
    ctx.spend(rates.REPORTS)
    same = {key: getattr(new, key) for key in ("kind", "account_id", "game_id", "text", "sent_at")}
    with site.db.write() as session:
        if old := session.scalar(select(AbuseReport).filter_by(reporter_id=reporter_id, **same)):
            old.reason = reason or old.reason
            return
        new.at, new.reporter_id, new.reason = site.now(), reporter_id, reason
        session.add(new)
        tell_administrators(site, session, _ALERT, msg("Players have sent reports."))


def _missing(field: Message) -> Refused:
    return Refused(msg("{field}: this is missing.", field=field))


def _about_name(ctx: RequestContext, given: AbuseReportIn) -> AbuseReport:
    if not given.name:
        raise _missing(msg("Name"))
    with ctx.site.db.read() as session:
        account = require_account(session, given.name)
    return AbuseReport(kind=NAME, account_id=account.id, text=account.name)


def _about_game(ctx: RequestContext, given: AbuseReportIn) -> AbuseReport:
    if given.game is None:
        raise _missing(msg("Game"))
    with ctx.read_game(given.game) as game:
        if given.kind == GAME:
            return AbuseReport(kind=GAME, game_id=game.id, text=game.row.title)
        if given.message is None:
            raise _missing(msg("Message"))
        message = readable_message(game, ctx.account_id, given.thread, given.message)
        return AbuseReport(
            kind=MESSAGE,
            game_id=game.id,
            account_id=message.sender,
            text=message.text,
            author=message.author,
            sent_at=message.at,
            is_private=message.reader != EVERYONE,
        )


def readable_message(
    game: LoadedGame, account_id: int | None, thread: str, number: int
) -> ChatMessage:
    """A message that this person can read now. Nobody can report any other."""
    key = threads.find_thread(game, threads.threads_of(game, account_id), thread).key
    found = game.session.get(
        ChatMessage, (game.id, threads.reader_of(key, account_id), key, number)
    )
    if found is None or found.hidden:
        raise NotFound(msg("There is no such message."))
    return found


@dataclass(frozen=True, slots=True)
class ShownReport:
    row: AbuseReport
    title: str | None
    is_anonymous: bool
    """Then `reporter` and `account` are None: the administrator may be playing that game."""
    reporter: Account | None
    account: Account | None
    can_hide: bool


def open_reports(site: Site, session: Session) -> list[ShownReport]:
    """The oldest first. Closing those brings up the rest."""
    rows = session.scalars(select(AbuseReport).order_by(AbuseReport.id).limit(_LISTED)).all()
    return [shown_report(site, session, row) for row in rows]


def shown_report(site: Site, session: Session, row: AbuseReport) -> ShownReport:
    game = session.get(GameRow, row.game_id) if row.game_id else None
    is_anonymous = game is not None and _hides_accounts(LoadedGame(site, session, game))
    reporter, account = (
        _named(session.get(Account, each)) if each and not is_anonymous else None
        for each in (row.reporter_id, row.account_id)
    )
    can_hide = bool(shown_copies(session, row) if row.kind == MESSAGE else game and game.public)
    title = game.title if game else None
    return ShownReport(row, title, is_anonymous, reporter, account, can_hide)


def _hides_accounts(game: LoadedGame) -> bool:
    try:
        return game.hides_accounts
    except BrokenGame:
        return True


def _named(account: Account | None) -> Account | None:
    """Guests, seat links and deleted accounts have no name of their own."""
    return account if account and account.status in (ACTIVE, SUSPENDED) else None


def delete_reports(session: Session, **which: object) -> None:
    session.execute(delete(AbuseReport).filter_by(**which))
    if session.scalar(select(AbuseReport.id).limit(1)) is None:
        clear_alert(session, _ALERT)
