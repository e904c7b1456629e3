"""The plot cards of the eleven rounds. They are apart from the table, so nothing cancels them."""

from dataclasses import dataclass
from typing import Literal

from app.games.fellowship.cards import card_of, key_of
from app.i18n import Message, msg

ROUNDS = 11
PRECIOUS = "my-precious"
PRECIOUS_CARD = card_of("My Precious", ["hazard", "agent", "unique"])
PRECIOUS_HOME = "goblin-gate"
GATES, DOORS, SNOWSTORM = "gates-of-morning", "doors-of-night", "snowstorm"
MORGUL_NIGHT, BANE, WILL_OF_SAURON = "morgul-night", "bane-of-the-ithil-stone", "the-will-of-sauron"
ROLLED_DOWN, STORMCROW, BALANCE = "rolled-down-to-the-sea", "stormcrow", "the-balance-of-things"
ONE_MASTER = "the-ring-will-have-but-one-master"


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
EFFECTS = {
    GATES: msg("Environment hazards are discarded as it enters."),
    "redoubled-force": msg("Automatic attacks of Orcs and Trolls get +3 strikes and +2 prowess."),
    DOORS: msg("Gates of Morning and other Environment resources are discarded as it enters."),
    SNOWSTORM: msg(
        "A company with a Wilderness in its path draws, then goes back. It meets no hazards and"
        " has no site phase."
    ),
    PRECIOUS: msg(
        "One hazard pays for two of his moves. A wizard who eliminates him loses 1 kill point."
    ),
    MORGUL_NIGHT: msg(
        "In paths, Shadow-lands count as Dark-domains, and Wildernesses as Shadow-lands."
    ),
    "scimitars-of-steel": msg("Attacks of Orcs, Trolls and Men get +1 prowess."),
    BANE: msg(
        "The wizards' Palantíri give double corruption points, and the wizards cannot search decks"
        " or discards."
    ),
    WILL_OF_SAURON: msg("Hazard long-events stay in play, and so will The Balance of Things."),
    ROLLED_DOWN: msg("Each player loses a ring other than the One, or else shows their hand."),
    STORMCROW: msg("The wizards' avatars have 4 less direct influence."),
    BALANCE: msg("Each character's smallest source of corruption points counts double."),
    ONE_MASTER: msg("In each organization the Hero loses one companion of the Ring's bearer."),
    "sudden-call": msg("The Council follows this round."),
}
"""What the server does for each under the base rules."""
_NAMED = msg("Apply cards that name it yourselves.")
REMINDERS = {
    GATES: _NAMED,
    DOORS: _NAMED,
    SNOWSTORM: msg("Apply cards that cancel it yourselves."),
    PRECIOUS: msg(
        "Play his attack yourselves, with prowess 2 and body 9: a win discards a ring other than"
        " the One, and a miss lets Gollum be played."
    ),
    BANE: msg("Other looks at those piles are barred too."),
    STORMCROW: msg(
        "Discard permanent resources played on their companies yourselves, and play no more there."
    ),
}
"""What is left to the players."""
PLOT_KEYS = {key_of(name) for plot_id, plot in PLOTS.items() for name in (plot_id, plot.spanish)}


def entering(round_: int) -> list[str]:
    return [plot_id for plot_id, plot in PLOTS.items() if plot.round == round_]


def in_force(round_: int, base_rules: bool = False) -> list[str]:
    """The plot cards in play once that round's have entered."""
    # The Will of Sauron keeps the long cards that enter after it.
    oldest = min(round_, PLOTS[WILL_OF_SAURON].round) if base_rules else round_
    entered = {plot_id: plot for plot_id, plot in PLOTS.items() if plot.round <= round_}
    discarded = {plot.discards for plot in entered.values()}
    return [
        plot_id
        for plot_id, plot in entered.items()
        if plot_id not in discarded
        and (plot.lasts == "permanent" or (plot.lasts in ("long", "end") and plot.round >= oldest))
    ]
