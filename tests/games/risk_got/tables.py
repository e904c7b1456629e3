"""Small games of Risk, played without a server."""

from app.engine import PUBLIC, Effects, Mode, Speaker, Viewer
from app.games import bind
from app.orders import check, read_text
from app.referee.cases import lexicon_for
from app.referee.inputs import Close
from app.referee.match import Match

NAMES = ["Ana", "Bo", "Cy", "Di", "Ed", "Flo", "Gil"]


class Sitting:
    def __init__(self, mode, seats=3, position=None, seed=b"seed", **settings):
        self.game, self.players = bind(f"risk-got-{mode}", settings), NAMES[:seats]
        if position is None:
            self.match = Match.deal(self.game, seats, seed, "")[0]
        else:
            fx = Effects.for_window(seed, "", 0)
            self.match = Match(
                self.game, self.game.from_position(position, self.players, fx), seed, ""
            )

    @property
    def state(self):
        return self.match.state

    def view(self, seat=None):
        return self.game.view(self.state, Viewer(seat))

    def say(self, text):
        return Speaker(lexicon=lexicon_for(self.game, self.state, PUBLIC, self.players)).say(text)

    def orders(self, seat, text):
        lexicon = lexicon_for(self.game, self.state, Viewer(seat), self.players)
        checked = check(
            self.game, self.state, seat, Mode.SEALED, read_text(self.game, text, lexicon)
        )
        assert not checked.refused, self.say(checked.refused[0].reason)
        return checked.accepted

    def close(self, *texts):
        """One text for each seat. Returns the events."""
        orders = {seat: self.orders(seat, text) for seat, text in enumerate(texts)}
        return self.match.step(Close(orders)).events

    def report(self, events, seat=None):
        heard = filter(Viewer(seat).hears, events)
        return [
            self.say(line.text) for each in heard for line in self.game.presenter.describe(each)
        ]


def lands(**held):
    """`lands(the_neck=("Ana", 3))`"""
    return {
        name.replace("_", "-"): {"owner": owner, "armies": armies}
        for name, (owner, armies) in held.items()
    }
