"""Updates the ratings, in the transaction that finishes a game."""

from openskill.models import PlackettLuce
from sqlalchemy import select

from app.play import signals
from app.play.room import Room
from app.play.tables import FINISHED
from app.ratings.places import WON, places_in
from app.ratings.tables import RatedGame, Rating
from app.store.upserts import insert_into

FIRST_SCORE = 1000
_POINTS_A_MU = 40
_MODEL = PlackettLuce()


@signals.turned.connect
def rate(room: Room) -> None:
    session = room.session
    if room.row.status != FINISHED or session.get(RatedGame, room.id) is not None:
        return
    places = places_in(room)
    if not places:
        return
    session.add(RatedGame(game_id=room.id))
    # Always in the order of their ids, so two games that end together cannot deadlock.
    rows = [_locked_rating(room, account_id) for account_id in sorted(places)]
    teams = [[_MODEL.rating(row.mu, row.sigma)] for row in rows]
    rated = _MODEL.rate(teams, ranks=[float(places[row.account_id]) for row in rows])
    for row, (new,) in zip(rows, rated, strict=True):
        row.mu, row.sigma = new.mu, new.sigma
        row.score = round(FIRST_SCORE + _POINTS_A_MU * new.ordinal())
        row.games += 1
        row.wins += places[row.account_id] == WON


def _locked_rating(room: Room, account_id: int) -> Rating:
    key = {"account_id": account_id, "game": room.row.game}
    first = {**key, "mu": _MODEL.mu, "sigma": _MODEL.sigma, "score": FIRST_SCORE}
    room.session.execute(insert_into(room.session, Rating).values(first).on_conflict_do_nothing())
    return room.session.scalars(select(Rating).filter_by(**key).with_for_update()).one()
