from sqlalchemy import update
from sqlalchemy.orm import Session

from app.features.abuse_reports.models import NAME, AbuseReport
from app.features.abuse_reports.service import delete_reports
from app.server.auth.models import Account
from app.server.play import LoadedGame


def remove_name(session: Session, account: Account) -> None:
    delete_reports(session, kind=NAME, account_id=account.id)
    session.execute(update(AbuseReport).filter_by(account_id=account.id).values(author="–"))


def follow_sender(game: LoadedGame, old_id: int, new_id: int) -> None:
    """A seat link's messages become the account's, and must still be found to be hidden."""
    theirs = update(AbuseReport).filter_by(game_id=game.id, account_id=old_id)
    game.session.execute(theirs.values(account_id=new_id))
