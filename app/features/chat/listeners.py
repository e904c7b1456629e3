"""What happens to a deleted account's talk. Others keep what it sent them, without its name."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.features.chat.models import Bookmark, ChatMessage
from app.server.auth.models import Account


def forget(session: Session, account: Account) -> None:
    games = select(Bookmark.game_id).where(Bookmark.reader == account.id)
    session.execute(
        delete(ChatMessage).where(ChatMessage.game_id.in_(games), ChatMessage.reader == account.id)
    )
    session.execute(delete(Bookmark).where(Bookmark.reader == account.id))
    session.execute(update(ChatMessage).where(ChatMessage.sender == account.id).values(author="–"))
