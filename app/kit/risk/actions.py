"""The orders that the editions share. One that needs more fields is subclassed."""

from typing import Annotated, ClassVar, Literal

from app.engine import PLAYER, Action, Slot
from app.i18n import N_, msg

CARD = "card"
TERRITORY_CARD = "territory-card"
Source = Annotated[str, Slot(msg("From"), "territory")]
Target = Annotated[str, Slot(msg("To"), "territory")]
Where = Annotated[str, Slot(msg("Territory"), "territory")]
Armies = Annotated[int, Slot(msg("Armies"))]


class ChooseHouse(Action):
    verb: Literal["house"] = "house"
    house: Annotated[str, Slot(msg("House"), "house")]

    title = msg("Choose a House")
    syntax = N_("house {house}")
    replaces = True


class Claim(Action):
    verb: Literal["claim"] = "claim"
    territories: Annotated[list[str], Slot(msg("Territories"), "territory")]

    title = msg("Claim")
    syntax = N_("claim {territories}")
    rank = 3
    defensive = True


class Place(Action):
    verb: Literal["place"] = "place"
    armies: Armies
    territory: Where

    title = msg("Place armies")
    syntax = N_("place {armies} {territory}")
    rank = 5
    appeal = 5
    defensive = True


class Trade(Action):
    verb: Literal["trade"] = "trade"
    cards: Annotated[list[str], Slot(msg("Cards"), TERRITORY_CARD)]

    title = msg("Trade a set")
    syntax = N_("trade {cards}")
    rank = 3
    appeal = 3


class TradeBest(Action):
    verb: Literal["trade-best"] = "trade-best"

    title = msg("Trade the best set")
    syntax = N_("trade best")
    rank = 3
    appeal = 3
    defensive = True


class Deploy(Action):
    verb: Literal["deploy"] = "deploy"
    armies: Armies
    territory: Where

    title = msg("Deploy")
    syntax = N_("deploy {armies} {territory}")
    rank = 5
    appeal = 20
    defensive = True


class DeployRest(Action):
    verb: Literal["deploy-rest"] = "deploy-rest"
    territory: Where

    title = msg("Deploy the rest")
    syntax = N_("deploy rest {territory}")
    rank = 6
    replaces = True
    appeal = 0.3
    defensive = True


class Strike(Action):
    """What `Attack` and `Roll` have in common."""

    source: Source
    target: Target

    @property
    def escorted(self) -> bool:
        """Whether the source's units join in."""
        return True


class Attack(Strike):
    verb: Literal["attack"] = "attack"
    until: Annotated[int | None, Slot(msg("Stop at"), blank="1")] = None
    occupy: Annotated[int | None, Slot(msg("Move in"), blank=msg("All"))] = None

    title = msg("Attack")
    syntax = N_("attack {source} > {target} [until {until}] [occupy {occupy}]")
    appeal = 8
    floors: ClassVar[tuple[str, ...]] = ("until",)
    """The numbers that a forgiving plan never lowers."""


class Roll(Strike):
    verb: Literal["roll"] = "roll"
    dice: Annotated[int | None, Slot(msg("Dice"), blank=msg("All"))] = None

    title = msg("Roll once")
    syntax = N_("roll {source} > {target} [dice {dice}]")
    appeal = 0.5


class Occupy(Action):
    verb: Literal["occupy"] = "occupy"
    armies: Armies

    title = msg("Occupy")
    syntax = N_("occupy {armies}")
    appeal = 10


class Move(Action):
    verb: Literal["move"] = "move"
    armies: Annotated[int | None, Slot(msg("Armies"), blank=msg("All"))] = None
    source: Source
    target: Target

    title = msg("Move")
    syntax = N_("move [{armies}] {source} > {target}")
    check_delay: ClassVar[int] = 2
    appeal = 0.7


class Play(Action):
    verb: Literal["play"] = "play"
    card: Annotated[str, Slot(msg("Card"), CARD)]
    targets: Annotated[list[str | int], Slot(msg("Target"), follows="card")] = []
    source: Annotated[str | None, Slot(msg("From"), "territory")] = None
    target: Annotated[str | None, Slot(msg("To"), "territory")] = None

    title = msg("Play a card")
    syntax = N_("play {card} [{targets}] [on {source} > {target}]")
    check_delay: ClassVar[int] = 1


class Guard(Action):
    verb: Literal["guard"] = "guard"
    card: Annotated[str, Slot(msg("Card"), CARD)]
    place: Annotated[str | None, Slot(msg("Only at"), "territory")] = None
    refuge: Annotated[str | None, Slot(msg("To"), "territory")] = None
    against: Annotated[int | None, Slot(msg("Only against"), PLAYER)] = None

    title = msg("Guard with a card")
    syntax = N_("guard {card} [at {place}] [> {refuge}] [against {against}]")
    check_delay: ClassVar[int] = 1
    appeal = 0.4
    defensive = True


class End(Action):
    verb: Literal["end"] = "end"

    title = msg("End the turn")
    syntax = N_("end")
    ends = True
    appeal = 0.1
    defensive = True


class Auto(Action):
    """Among standing orders: play the plan as the turn comes, not as its clock runs out."""

    verb: Literal["auto"] = "auto"

    title = msg("Play this plan as soon as my turn comes")
    syntax = N_("auto")
    rank = 0
    replaces = True


def check_delay(kind: type[Action]) -> int:
    """How long after its attacks a forgiving plan's order of that kind is checked.

    An order that may name a conquest or a purchase sets it, and can then be written before them.
    """
    return getattr(kind, "check_delay", 0)
