"""This edition's own orders."""

from typing import Annotated, ClassVar, Literal

from app.engine import Action, Slot
from app.i18n import N_, msg
from app.kit.risk.actions import CARD, Attack, ChooseHouse, Move, Roll, Where

Alone = Annotated[bool, Slot(msg("Without the leader"))]


class ChooseSide(ChooseHouse):
    verb: Literal["side"] = "side"  # type: ignore[assignment]
    house: Annotated[str, Slot(msg("Side"), "house")]

    title = msg("Choose a side")
    syntax = N_("side {house}")


class LedAttack(Attack):
    alone: Alone = False

    syntax = N_(
        "attack {source} > {target} [until {until}] [occupy {occupy}] [without leader ?alone]"
    )

    @property
    def escorted(self) -> bool:
        return not self.alone


class LedRoll(Roll):
    alone: Alone = False

    syntax = N_("roll {source} > {target} [dice {dice}] [without leader ?alone]")

    @property
    def escorted(self) -> bool:
        return not self.alone


class LedMove(Move):
    leader: Annotated[bool, Slot(msg("With the leader"))] = False

    syntax = N_("move [{armies}] {source} > {target} [with leader ?leader]")


class PostLeader(Action):
    verb: Literal["leader"] = "leader"
    territory: Where

    title = msg("Place a leader")
    syntax = N_("leader {territory}")
    check_delay: ClassVar[int] = 1
    appeal = 0.3
    defensive = True


class Reveal(Action):
    verb: Literal["mission"] = "mission"
    card: Annotated[str, Slot(msg("Card"), CARD)]
    places: Annotated[list[str], Slot(msg("Armies go to"), "territory")] = []

    title = msg("Reveal a mission")
    syntax = N_("mission {card} [at {places}]")
    check_delay: ClassVar[int] = 1
    appeal = 0.2


class KeepMission(Action):
    verb: Literal["decline-mission"] = "decline-mission"
    card: Annotated[str, Slot(msg("Card"), CARD)]

    title = msg("Keep a mission unrevealed")
    syntax = N_("decline mission {card}")
    appeal = 0.05


class KeepLeaderOff(Action):
    verb: Literal["decline-leader"] = "decline-leader"

    title = msg("Leave a lost leader off the board")
    syntax = N_("decline leader")
    replaces = True
    appeal = 0.05


class DefendAlone(Action):
    verb: Literal["defend-alone"] = "defend-alone"
    place: Annotated[str | None, Slot(msg("Only at"), "territory")] = None

    title = msg("Defend without the leader")
    syntax = N_("defend [{place}] without leader")
    check_delay: ClassVar[int] = 1
    appeal = 0.05


class Discard(Action):
    verb: Literal["discard"] = "discard"
    card: Annotated[str, Slot(msg("Card"), CARD)]

    title = msg("Discard if my hand overflows")
    syntax = N_("discard {card}")
    replaces = True
    appeal = 0.1
