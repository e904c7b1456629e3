"""Update the ratings in the transaction that finishes a game."""

from openskill.models import PlackettLuce
from sqlalchemy import select

from app.features.attendance.models import REMOVED, UNLINKED, FormerPlayer
from app.features.profiles.models import RatedGame, Rating
from app.server.db.upserts import insert_into
from app.server.play import FINISHED, LoadedGame
from app.server.play.models import LogEntry, StepRow

INITIAL_SCORE = 1000
_POINTS_PER_MU = 40
_MODEL = PlackettLuce()
WON, DREW, LOST, LEFT = range(4)
_INTERVENTIONS = ("edit", "rollback", "end")


def update_ratings(game: LoadedGame) -> None:
    session = game.session
    if game.row.status != FINISHED or session.get(RatedGame, game.id) is not None:
        return
    places = _places_in(game)
    if not places:
        return
    session.add(RatedGame(game_id=game.id))
    # Lock in the order of account ids, so two games that end together cannot deadlock.
    rows = [_locked_rating(game, account_id) for account_id in sorted(places)]
    teams = [[_MODEL.rating(row.mu, row.sigma)] for row in rows]
    rated = _MODEL.rate(teams, ranks=[float(places[row.account_id]) for row in rows])
    for row, (new,) in zip(rows, rated, strict=True):
        row.mu, row.sigma = new.mu, new.sigma
        row.score = round(INITIAL_SCORE + _POINTS_PER_MU * new.ordinal())
        row.games += 1
        row.wins += places[row.account_id] == WON


def _locked_rating(game: LoadedGame, account_id: int) -> Rating:
    key = {"account_id": account_id, "game": game.row.game}
    first = {**key, "mu": _MODEL.mu, "sigma": _MODEL.sigma, "score": INITIAL_SCORE}
    game.session.execute(insert_into(game.session, Rating).values(first).on_conflict_do_nothing())
    return game.session.scalars(select(Rating).filter_by(**key).with_for_update()).one()


def _places_in(game: LoadedGame) -> dict[int, int]:
    """Return each account's finishing place, or nothing if the game is not rated."""
    session, winners = game.session, game.row.winners
    former = session.scalars(select(FormerPlayer).filter_by(game_id=game.id).order_by("id")).all()
    former = [past for past in former if past.how != UNLINKED]
    starters = {past.seat: past for past in reversed(former)}
    left = (past.account_id for past in starters.values() if past.how != REMOVED)
    places = dict.fromkeys(filter(None, left), LEFT)
    for seat in game.seats:
        if seat.account_id is None:
            continue
        is_newcomer = seat.number in starters and seat.account_id not in places
        place = LOST if winners or seat.out else DREW
        place = LEFT if seat.away else WON if seat.number in winners else place
        if place == WON or not is_newcomer:
            places[seat.account_id] = place
    is_contest = len(places) > 1 and set(places.values()) not in ({LOST}, {LEFT})
    return places if is_contest and not _moderator_intervened(game) else {}


def _moderator_intervened(game: LoadedGame) -> bool:
    logged = select(LogEntry.id).filter_by(game_id=game.id)
    if game.session.scalar(logged.where(LogEntry.action.in_(_INTERVENTIONS)).limit(1)):
        return True
    deal = game.session.scalar(select(StepRow.input).filter_by(game_id=game.id, window=0).limit(1))
    return "edit" in (deal or {})
