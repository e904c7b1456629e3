"""Small Forum War positions to try things on."""

from app.engine import Effects, Mode, Speaker, Viewer, with_players
from app.games import bind
from app.orders import check, read_text
from app.referee.inputs import Close, Stand
from app.referee.match import Match

PLAYERS = ["Ana", "Bruno", "Caio"]
ANA, BRUNO, CAIO = range(3)
TERRITORIES = {
    "brasil": {"owner": "Ana", "armies": 1, "capital": True},
    "peru": {"owner": "Ana", "armies": 1},
    "colombia": {"owner": "Bruno", "armies": 3},
    "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
    "egito": {"owner": "Caio", "armies": 1, "capital": True},
}


class Scenario:
    def __init__(self, settings=None, **position):
        self.game = bind("forum-war", settings)
        self.presenter = self.game.presenter
        fx = Effects.for_window(b"", "", 0)
        self.state = self.game.from_position({"territories": TERRITORIES} | position, PLAYERS, fx)
        self.match = Match(self.game, self.state, b"", "")
        self.lexicon = with_players(self.game.lexicon(self.view), PLAYERS)
        self.speaker = Speaker(lexicon=self.lexicon)

    def view(self, seat=None):
        return self.game.view(self.state, Viewer(seat))

    def orders(self, seat, text, mode=Mode.SEALED):
        entries = read_text(self.game, text, self.lexicon)
        checked = check(self.game, self.state, seat, mode, entries)
        assert checked.refused == []
        return checked.accepted

    def stand(self, seat, text):
        self.match.step(Stand(seat, self.orders(seat, text, Mode.STANDING)))

    def close(self, *texts, dice=None):
        """Closes the phase with each seat's text, and returns the events."""
        orders = {seat: self.orders(seat, text) for seat, text in enumerate(texts)}
        return self.match.step(Close(orders), dice).events

    def report(self, events, seat=None):
        heard = filter(Viewer(seat).hears, events)
        return [self.speaker.say(line.text) for e in heard for line in self.presenter.describe(e)]
