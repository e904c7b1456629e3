from sqlalchemy import delete, select

from app.features.blocks.models import SeatBlock
from app.server.play import LoadedGame, Seat


def end_seat_blocks(game: LoadedGame, seat: Seat) -> None:
    game.session.execute(delete(SeatBlock).filter_by(game_id=game.id, seat=seat.number))


def move_seat_blocks(game: LoadedGame, old_id: int, new_id: int) -> None:
    """A seat link's blocks go to the account that takes its place."""
    session = game.session
    for old in session.scalars(select(SeatBlock).filter_by(blocker_id=old_id)).all():
        session.merge(SeatBlock(game_id=old.game_id, seat=old.seat, blocker_id=new_id))
        session.delete(old)
