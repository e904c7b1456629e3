"""What happens to a deleted account's talk. Others keep what it sent them, without its name."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.identity.tables import Account
from app.play import signals
from app.talk.tables import Bookmark, Said


@signals.forgetting.connect
def _forget(session: Session, account: Account) -> None:
    games = select(Bookmark.game_id).where(Bookmark.reader == account.id)
    session.execute(delete(Said).where(Said.game_id.in_(games), Said.reader == account.id))
    session.execute(delete(Bookmark).where(Bookmark.reader == account.id))
    session.execute(update(Said).where(Said.sender == account.id).values(author="–"))
