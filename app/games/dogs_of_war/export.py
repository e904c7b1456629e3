"""A view as a position, and as the result that cases and the API report."""

from collections.abc import Sequence
from dataclasses import asdict

from app.engine import Json
from app.games.dogs_of_war.pieces import SOLDIERS
from app.games.dogs_of_war.scoring import score
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Battle, Board, Screen, View


def to_position(view: View, players: Sequence[str]) -> Json:
    board, seats = view.board, {}
    for seat, name in enumerate(players):
        keys = {
            key: each for key, each in asdict(board.companies[seat]).items() if each is not None
        }
        if screen := view.screens.get(seat):
            keys |= _screen(screen)
            if screen.queue:
                keys["queue"] = [order.to_data() for order in screen.queue]
            if screen.sold_out:
                keys["sold_out"] = list(screen.sold_out)
        seats[name] = keys
    return {
        **_board(board, players),
        "active": players[board.active],
        "may_yield": board.may_yield,
        "seats": seats,
        "decks": {"discards": list(board.discards)},
    }


def result(rules: DogsSettings, view: View, players: Sequence[str]) -> Json:
    board, seats = view.board, {}
    for seat, name in enumerate(players):
        seats[name] = {"out": False, **asdict(board.companies[seat])}
        if screen := view.screens.get(seat):
            parts = score(rules, board, screen)
            seats[name] |= {**_screen(screen), "score": {**asdict(parts), "total": parts.total}}
    markers = {side.house: each.lead(side.house) for each in board.battles for side in each.sides}
    return {"territories": {}, "seats": seats, **_board(board, players), "markers": markers}


def _board(board: Board, players: Sequence[str]) -> Json:
    return {
        "year": board.year,
        "day": board.day,
        "stage": board.stage,
        "first": players[board.first],
        "opener": players[board.opener],
        "houses": dict(sorted(board.houses.items())),
        "battles": [_battle(battle, players) for battle in board.battles],
    }


def _battle(battle: Battle, players: Sequence[str]) -> Json:
    captains = [
        {"house": side.house, "space": space, "soldiers": list(post.soldiers)}
        | ({} if post.seat is None else {"player": players[post.seat]})
        for side in battle.sides
        for space, post in enumerate(side.posts, 1)
        if post
    ]
    return {
        "houses": [side.house for side in battle.sides],
        "tiles": [side.tile for side in battle.sides],
        "bonus": battle.bonus,
        "marker": battle.marker,
        "captains": captains,
    }


def _screen(screen: Screen) -> Json:
    return {
        "support": screen.support,
        "coins": screen.coins,
        "points": screen.points,
        "soldiers": sorted(screen.soldiers, key=SOLDIERS.index),
        "cards": sorted(screen.cards),
        "shields": dict(sorted(screen.shields.items())),
    }
