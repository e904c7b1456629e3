from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from app.features.chat.models import Bookmark, ChatMessage
from app.server.auth.models import Account
from app.server.play import LoadedGame


def anonymize_messages(session: Session, account: Account) -> None:
    """Delete the account's own copies. Others keep what it sent them, without its name."""
    games = select(Bookmark.game_id).where(Bookmark.reader == account.id)
    session.execute(
        delete(ChatMessage).where(ChatMessage.game_id.in_(games), ChatMessage.reader == account.id)
    )
    session.execute(delete(Bookmark).where(Bookmark.reader == account.id))
    session.execute(update(ChatMessage).where(ChatMessage.sender == account.id).values(author="–"))


def move_messages(game: LoadedGame, old_id: int, new_id: int) -> None:
    """Give a seat link's threads to the account, after any that it has from an earlier stay."""
    session, messages = game.session, update(ChatMessage).filter_by(game_id=game.id)
    session.execute(messages.filter_by(sender=old_id).values(sender=new_id))
    for old in session.scalars(select(Bookmark).filter_by(game_id=game.id, reader=old_id)).all():
        place = {"game_id": game.id, "reader": new_id, "thread": old.thread}
        new = session.get(Bookmark, place) or Bookmark(**place, last=0, read=0)
        moved = messages.filter_by(reader=old_id, thread=old.thread)
        session.execute(moved.values(reader=new_id, number=ChatMessage.number + new.last))
        new.read, new.last = max(new.read, new.last + old.read), new.last + old.last
        session.add(new)
        session.delete(old)
