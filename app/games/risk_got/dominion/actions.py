"""Dominion's own orders."""

from typing import Annotated, ClassVar, Literal

from app.engine import Action, Slot
from app.i18n import N_, msg
from app.kit.risk.actions import CARD, TERRITORY_CARD, Attack, Move, Roll, Where

Alone = Annotated[bool, Slot(msg("Without units"))]


class UnitAttack(Attack):
    alone: Alone = False

    syntax = N_(
        "attack {source} > {target} [until {until}] [occupy {occupy}] [without units ?alone]"
    )

    @property
    def escorted(self) -> bool:
        return not self.alone


class UnitRoll(Roll):
    alone: Alone = False

    syntax = N_("roll {source} > {target} [dice {dice}] [without units ?alone]")

    @property
    def escorted(self) -> bool:
        return not self.alone


class UnitMove(Move):
    units: Annotated[dict[str, int], Slot(msg("Units"), "unit")] = {}

    syntax = N_("move [{armies}] {source} > {target} [with {units}]")


class Recruit(Action):
    verb: Literal["recruit"] = "recruit"
    card: Annotated[str, Slot(msg("Card"), TERRITORY_CARD)]
    territory: Where

    title = msg("Recruit a unit")
    syntax = N_("recruit {card} at {territory}")
    rank = 3
    appeal = 0.3


class Score(Action):
    verb: Literal["score"] = "score"
    objective: Annotated[str, Slot(msg("Objective"), "objective")]

    title = msg("Score an objective")
    syntax = N_("score {objective}")
    check_delay: ClassVar[int] = 1
    appeal = 3


class Keep(Action):
    verb: Literal["keep"] = "keep"
    cards: Annotated[list[str], Slot(msg("Cards"), "drawn")]

    title = msg("Keep a drawn card")
    syntax = N_("keep {cards}")
    check_delay: ClassVar[int] = 1
    appeal = 0.5
    defensive = True


class BuyMaester(Action):
    verb: Literal["buy-maester"] = "buy-maester"
    count: Annotated[int | None, Slot(msg("Cards"), blank="1")] = None

    title = msg("Buy maester cards")
    syntax = N_("buy maester|maesters [{count}]")
    also = (N_("buy {count} maester|maesters"),)
    appeal = 0.3


class BuyObjective(Action):
    verb: Literal["buy-objective"] = "buy-objective"

    title = msg("Buy an objective")
    syntax = N_("buy objective")
    appeal = 0.4


class Ransom(Action):
    verb: Literal["ransom"] = "ransom"
    card: Annotated[str, Slot(msg("Character"), CARD)]

    title = msg("Pay a ransom")
    syntax = N_("ransom {card}")
