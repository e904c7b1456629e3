"""Whole games between bots: what must hold at every step, and how well the smart bot does."""

import json
from collections import Counter

import pytest

from app.bots.simulation import Simulation
from app.engine import Viewer
from app.games import bind
from app.games.fellowship import tally
from app.games.fellowship.cards import HIDDEN, face
from app.games.fellowship.plot import PRECIOUS_CARD, ROUNDS
from app.games.fellowship.sides import SIDES
from app.referee.audit import verify
from app.referee.inputs import Act

MOST_STEPS = 1500


def every_card(table):
    piles = [pile for seat in table.seats for pile in seat.piles.values()]
    piles += [pile for deck in table.hazards for pile in deck.values()]
    piles += [table.row, table.drawn, [piece.card for piece in table.pieces]]
    piles += [each.stake + each.hazards for each in table.shown]
    piles += [table.encounter.turned_up] if table.encounter else []
    return Counter(face(card).id for pile in piles for card in pile if card != PRECIOUS_CARD)


def assert_is_whole(state):
    pieces = {piece.id: piece for piece in state.pieces}
    assert len(pieces) == len(state.pieces)
    assert {p.company for p in state.pieces} - {None} == {each.id for each in state.companies}
    for piece in state.pieces:
        assert {piece.on, piece.follows} <= {None, *pieces}
        assert piece.tapped or not piece.wounded
    if state.step == "organization":
        assert not (state.attacks or state.encounter or any(seat.queue for seat in state.seats))


def assert_keeps_secrets(game, state, seat):
    view = game.view(state, Viewer(seat))
    for rival in (view.seats[each] for each in SIDES if each != seat):
        assert {*rival.piles["hand"], *rival.piles["deck"], *rival.piles["discard"]} <= {HIDDEN}
        assert not (rival.queue or rival.wanted or rival.forfeit)
    assert seat == state.active or not view.turn.moves


@pytest.mark.parametrize(
    ("bots", "seed"),
    [(["smart"] * 3, 4), (["random", "smart", "random"], 1)],
    ids=["smart", "mixed"],
)
def test_a_whole_game_keeps_its_cards_its_secrets_and_its_record(bots, seed):
    play = Simulation(bind("fellowship", {}), bots, seed, recorded=True)
    cards = every_card(play.match.state)
    for number, given in enumerate(play.inputs()):
        assert number < MOST_STEPS
        assert isinstance(given, Act) or "random" in bots, "a smart bot let the clock run out"
        play.step(given)
        state = play.match.state
        assert every_card(state) == cards, given
        assert_is_whole(state)
        assert_keeps_secrets(play.game, state, number % 3)
    assert (play.refused, play.match.status.turn, play.match.ended) == (0, ROUNDS, None)
    record = json.loads(json.dumps(play.recorder.record()))
    assert verify(record).replayed == len(record["windows"]) - 1


def test_without_the_base_rules_the_smart_bot_leaves_the_table_as_it_is():
    play = Simulation(bind("fellowship", {"base_rules": False}), ["smart"] * 3)
    pieces = [piece.id for piece in play.match.state.pieces]
    verbs = {given.order.verb for given in play.inputs() if play.step(given)}
    state = play.match.state
    assert verbs == {"show", "place", "stay", "discard", "done"}
    assert [piece.id for piece in state.pieces if piece.owner is not None] == pieces
    assert (play.refused, [tally.excess(state, seat) for seat in SIDES]) == (0, [0, 0, 0])
