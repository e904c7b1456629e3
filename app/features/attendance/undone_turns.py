"""Takes back the turns that were missed or kept in phases which a rollback has undone."""

from collections.abc import Sequence

from sqlalchemy import select

from app.features.attendance.models import FormerPlayer
from app.i18n import Message, msg
from app.server.play import LoadedGame, Seat
from app.server.play.deadlines import reschedule
from app.server.play.history import undone_windows
from app.server.play.models import ABSENT, LogEntry


def take_back_turns(game: LoadedGame, to: int) -> list[Seat]:
    """Call it after rolling back to window `to`. Return the seats whose count of misses fell."""
    undone, forgiven = undone_windows(game), []
    missed = (
        select(LogEntry).filter_by(game_id=game.id, action="missed").order_by(LogEntry.id.desc())
    )
    entries = [each for each in game.session.scalars(missed) if not each.detail.get("undone")]
    for seat in game.seats:
        own, before = [each for each in entries if each.to == seat.number], seat.missed
        _take_back(game, seat, own, undone)
        if seat.missed < before:
            forgiven.append(seat)
        if seat.seen is not None:
            # Keep its distance from the open window, by which a missed turn is judged.
            seat.seen = min(seat.seen, to - 1) + game.row.window - to
    for entry in entries:
        if entry.window in undone:
            text = msg("{deed} A rollback has taken this back.", deed=Message(**entry.message))
            entry.message, entry.detail = text.to_data(), {"undone": True}
    reschedule(game)
    return forgiven


def _take_back(
    game: LoadedGame, seat: Seat, newest_first: Sequence[LogEntry], undone: frozenset[int]
) -> None:
    """The newest misses are the present player's, and those before are each former player's."""
    is_undone = [entry.window in undone for entry in newest_first]
    in_a_row = sum(is_undone[: seat.missed_in_a_row])
    former = select(FormerPlayer).filter_by(game_id=game.id, seat=seat.number)
    players: list[Seat | FormerPlayer] = [seat]
    players += game.session.scalars(former.order_by(FormerPlayer.id.desc()))
    for player in players:
        own, is_undone = is_undone[: player.missed], is_undone[player.missed :]
        player.missed -= sum(own)
        standing = [window for window in player.kept_windows if window not in undone]
        player.kept -= len(player.kept_windows) - len(standing)
        player.kept_windows = standing
    if in_a_row:
        seat.missed_in_a_row -= in_a_row
        game.log("missed_undone", msg("The turns that you missed no longer count."), to=seat.number)
        if seat.away == ABSENT and seat.missed_in_a_row < game.options.missed_turns:
            seat.away = seat.bot = None
            text = msg("The seat of {name} is no longer on offer.", name=seat.name)
            game.log("back", text, detail={"seat": seat.number})
