"""Who counts in a finished game, and in which place."""

from sqlalchemy import select

from app.features.attendance.models import REMOVED, FormerPlayer
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import LogEntry, StepRow

WON, DREW, LOST, LEFT = range(4)
_INTERVENTIONS = ("edit", "rollback", "end")


def places_in(game: LoadedGame) -> dict[int, int]:
    """By account. Empty if the game does not count."""
    session, winners = game.session, game.row.winners
    former = session.scalars(select(FormerPlayer).filter_by(game_id=game.id).order_by("id")).all()
    starters = {past.seat: past for past in reversed(former)}
    places = {past.account_id: LEFT for past in starters.values() if past.how != REMOVED}
    for seat in game.seats:
        if seat.account_id is None:
            continue
        is_newcomer = seat.number in starters and seat.account_id not in places
        place = LOST if winners or seat.out else DREW
        place = LEFT if seat.away else WON if seat.number in winners else place
        if place == WON or not is_newcomer:
            places[seat.account_id] = place
    is_contest = len(places) > 1 and set(places.values()) not in ({LOST}, {LEFT})
    return places if is_contest and not _was_arranged(game) else {}


def _was_arranged(game: LoadedGame) -> bool:
    logged = select(LogEntry.id).filter_by(game_id=game.id)
    if game.session.scalar(logged.where(LogEntry.action.in_(_INTERVENTIONS)).limit(1)):
        return True
    deal = game.session.scalar(select(StepRow.input).filter_by(game_id=game.id, window=0).limit(1))
    return "edit" in (deal or {})
