"""The outcome of one game between bots."""

from app.bots.simulation import Simulation
from app.engine import Json, Viewer
from app.i18n import Message


def play_out(simulation: Simulation) -> Json:
    """Play the game. A trait that changes in play, such as an objective, counts as it was dealt."""
    dealt = _traits(simulation)
    simulation.run()
    status = simulation.match.status
    return {
        "turns": status.turn,
        "winners": list(status.winners),
        "finished": simulation.match.ended is None,
        "traits": [last | first for first, last in zip(dealt, _traits(simulation), strict=True)],
    }


def _traits(simulation: Simulation) -> list[Json]:
    game = simulation.game
    view = game.view(simulation.match.state, Viewer(sees_all=True))
    return [
        {
            kind: label.to_data() if isinstance(label, Message) else label
            for kind, label in game.traits(view, seat).items()
        }
        for seat in range(len(simulation.bots))
    ]
