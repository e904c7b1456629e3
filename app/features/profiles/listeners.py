"""Updates the ratings, in the transaction that finishes a game."""

from openskill.models import PlackettLuce
from sqlalchemy import select

from app.features.profiles.models import RatedGame, Rating
from app.features.profiles.places import WON, places_in
from app.server.db.upserts import insert_into
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import FINISHED

FIRST_SCORE = 1000
_POINTS_A_MU = 40
_MODEL = PlackettLuce()


def rate(game: LoadedGame) -> None:
    session = game.session
    if game.row.status != FINISHED or session.get(RatedGame, game.id) is not None:
        return
    places = places_in(game)
    if not places:
        return
    session.add(RatedGame(game_id=game.id))
    # Always in the order of their ids, so two games that end together cannot deadlock.
    rows = [_locked_rating(game, account_id) for account_id in sorted(places)]
    teams = [[_MODEL.rating(row.mu, row.sigma)] for row in rows]
    rated = _MODEL.rate(teams, ranks=[float(places[row.account_id]) for row in rows])
    for row, (new,) in zip(rows, rated, strict=True):
        row.mu, row.sigma = new.mu, new.sigma
        row.score = round(FIRST_SCORE + _POINTS_A_MU * new.ordinal())
        row.games += 1
        row.wins += places[row.account_id] == WON


def _locked_rating(game: LoadedGame, account_id: int) -> Rating:
    key = {"account_id": account_id, "game": game.row.game}
    first = {**key, "mu": _MODEL.mu, "sigma": _MODEL.sigma, "score": FIRST_SCORE}
    game.session.execute(insert_into(game.session, Rating).values(first).on_conflict_do_nothing())
    return game.session.scalars(select(Rating).filter_by(**key).with_for_update()).one()
