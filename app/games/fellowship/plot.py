"""The plot cards of the eleven rounds. They are apart from the table, so nothing cancels them."""

from dataclasses import dataclass
from typing import Literal

from app.games.fellowship.cards import card_of, key_of
from app.i18n import Message, msg

ROUNDS = 11
PRECIOUS = "my-precious"
PRECIOUS_CARD = card_of("My Precious", ["hazard", "agent", "unique"])
PRECIOUS_HOME = "goblin-gate"


@dataclass(frozen=True, slots=True)
class Plot:
    round: int
    lasts: Literal["permanent", "long", "short", "agent", "end"]
    label: Message
    spanish: str
    discards: str = ""


PLOTS = {
    "gates-of-morning": Plot(1, "permanent", msg("Gates of Morning"), "Puertas del Amanecer"),
    "redoubled-force": Plot(2, "permanent", msg("Redoubled Force"), "Hueste Reforzada"),
    "doors-of-night": Plot(
        3, "permanent", msg("Doors of Night"), "Puertas de la Noche", "gates-of-morning"
    ),
    "snowstorm": Plot(4, "long", msg("Snowstorm"), "Tormenta de Nieve"),
    PRECIOUS: Plot(5, "agent", msg("My Precious"), "Mi Preciosso"),
    "morgul-night": Plot(5, "long", msg("Morgul Night"), "Noche de Morgul"),
    "scimitars-of-steel": Plot(6, "permanent", msg("Scimitars of Steel"), "Cimitarras de Acero"),
    "bane-of-the-ithil-stone": Plot(
        7, "permanent", msg("Bane of the Ithil-stone"), "Daño de la Piedra de Ithil"
    ),
    "the-will-of-sauron": Plot(8, "permanent", msg("The Will of Sauron"), "La Voluntad de Sauron"),
    "rolled-down-to-the-sea": Plot(
        9, "short", msg("Rolled down to the Sea"), "Río Abajo hasta el Mar"
    ),
    "stormcrow": Plot(9, "permanent", msg("Stormcrow"), "Cuervo de la Tempestad"),
    "the-balance-of-things": Plot(
        10, "long", msg("The Balance of Things"), "El Equilibrio de las Cosas"
    ),
    "the-ring-will-have-but-one-master": Plot(
        10, "permanent", msg("The Ring Will Have But One Master"), "El Anillo sólo Tendrá un Amo"
    ),
    "sudden-call": Plot(11, "end", msg("Sudden Call"), "Llamada Repentina"),
}
PLOT_KEYS = {key_of(name) for plot_id, plot in PLOTS.items() for name in (plot_id, plot.spanish)}


def entering(round_: int) -> list[str]:
    return [plot_id for plot_id, plot in PLOTS.items() if plot.round == round_]


def in_force(round_: int) -> list[str]:
    """The plot cards in play once that round's have entered."""
    entered = {plot_id: plot for plot_id, plot in PLOTS.items() if plot.round <= round_}
    discarded = {plot.discards for plot in entered.values()}
    return [
        plot_id
        for plot_id, plot in entered.items()
        if plot_id not in discarded
        and (plot.lasts == "permanent" or (plot.lasts in ("long", "end") and plot.round == round_))
    ]
