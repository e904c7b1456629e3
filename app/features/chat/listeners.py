from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.features.chat.models import Bookmark, ChatMessage
from app.server.auth.models import Account


def anonymize_messages(session: Session, account: Account) -> None:
    """Delete the account's own copies. Others keep what it sent them, without its name."""
    games = select(Bookmark.game_id).where(Bookmark.reader == account.id)
    session.execute(
        delete(ChatMessage).where(ChatMessage.game_id.in_(games), ChatMessage.reader == account.id)
    )
    session.execute(delete(Bookmark).where(Bookmark.reader == account.id))
    session.execute(update(ChatMessage).where(ChatMessage.sender == account.id).values(author="–"))
