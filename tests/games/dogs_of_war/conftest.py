from dataclasses import dataclass

import pytest

from app.engine import Effects, Mode, Speaker, Viewer, with_players
from app.engine.dice import secret_from_seed
from app.games import bind
from app.orders import check, read_text
from app.referee.inputs import Close
from app.referee.match import Match

PLAYERS = ["Ana", "Bia", "Caio"]
BATTLES = [
    {"houses": ["harlow", "talbot"], "tiles": ["vanguard", "levy"], "bonus": "laurels"},
    {"houses": ["hackett", "mallory"], "tiles": ["rearguard", "war-council"], "bonus": "ransom"},
]


@dataclass
class Sitting:
    match: Match
    players: list

    @property
    def game(self):
        return self.match.game

    @property
    def lexicon(self):
        return with_players(self.game.lexicon(self.view), self.players)

    @property
    def speaker(self):
        return Speaker("en", self.lexicon)

    def view(self, seat=None):
        return self.game.view(self.match.state, Viewer(seat))

    def orders(self, seat, text):
        entries = read_text(self.game, text, self.lexicon)
        checked = check(self.game, self.match.state, seat, Mode.SEALED, entries)
        assert not checked.refused
        return checked.accepted

    def close(self, *texts):
        orders = {seat: self.orders(seat, text) for seat, text in enumerate(texts)}
        return self.match.step(Close(orders)).events

    def told(self, events, seat=None):
        heard = filter(Viewer(seat).hears, events)
        lines = [line for event in heard for line in self.game.presenter.describe(event)]
        return [self.speaker.say(line.text) for line in lines]


@pytest.fixture
def sit():
    """Seats three players at a position, by default in Year 1's action stage."""

    def sit(settings=None, players=PLAYERS, **position):
        game, secret = bind("dogs-of-war", settings), secret_from_seed(0)
        position = {"stage": "action", "battles": BATTLES, **position}
        state = game.from_position(position, players, Effects.for_window(secret, "", 0))
        return Sitting(Match(game, state, secret, ""), players)

    return sit
