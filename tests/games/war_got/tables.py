"""A sitting of any edition, by its key."""

from random import Random

from app.bots import decide
from app.bots.simulation import Simulation
from app.engine import Effects, Mode
from app.games import bind
from app.referee.inputs import Close
from app.referee.match import Match
from tests.games.risk_got.tables import NAMES, Sitting


class Edition(Sitting):
    def __init__(self, key, seats=2, position=None, seed=b"seed", **settings):
        self.game, self.players = bind(key, settings), NAMES[:seats]
        self.match = Match.deal(self.game, seats, seed, "")[0]
        if position:
            fx = Effects.for_window(seed, "", 1)
            self.match.state = self.game.from_position(position, self.players, fx)

    def smart(self, mode=Mode.SEALED):
        orders = decide("smart", self.game, self.state, 0, mode, Random(0))
        return [order.to_data() for order in orders]

    def odds(self, text, cards=()):
        """Of the first seat's last order."""
        orders = self.orders(0, text)
        return self.game.presenter.odds(self.view(0), orders, len(orders) - 1, cards)


def finished(key, bots, **settings):
    simulation = Simulation(bind(key, settings), bots, seed=1, most_turns=200)
    simulation.run()
    assert simulation.refused == 0
    assert simulation.match.status.winners
    assert all(land.armies > 0 for land in simulation.match.state.lands.values())
    return simulation.match


def assert_reenacted(key, position, plan):
    """The orders rebuilt from a turn's report lead to the same position."""
    first, second = Edition(key, 2, position), Edition(key, 2, position)
    events = first.close(plan)
    before = second.game.to_position(second.view(), second.players)
    second.match.step(Close(second.game.reenact(before, events, second.players, [0])))
    assert second.state == first.state
