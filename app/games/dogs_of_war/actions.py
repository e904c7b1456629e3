"""The orders."""

from typing import Annotated, Literal

from app.engine import PLAYER, Action, Slot
from app.i18n import N_, msg


class Choose(Action):
    verb: Literal["choose"] = "choose"
    dog: Annotated[str, Slot(msg("Dog of War"), "dog")]

    title = msg("Choose a Dog of War")
    syntax = N_("choose {dog}")
    appeal = 2
    defensive = True


class Yield(Action):
    verb: Literal["yield"] = "yield"
    player: Annotated[int, Slot(msg("Player"), PLAYER)]

    title = msg("Give away the first-player marker")
    syntax = N_("yield {player}")
    also = ("yield > {player}",)
    replaces = True
    appeal = 0.2


class Buy(Action):
    verb: Literal["buy"] = "buy"
    soldiers: Annotated[dict[str, int], Slot(msg("Soldiers"), "soldier")]

    title = msg("Buy soldiers")
    syntax = N_("buy {soldiers}")
    appeal = 12


class Back(Action):
    verb: Literal["back"] = "back"
    house: Annotated[str, Slot(msg("House"), "house")]
    soldier: Annotated[str, Slot(msg("Soldier"), "soldier")]
    space: Annotated[int | None, Slot(msg("Space"), "space")] = None
    tactic: Annotated[str | None, Slot(msg("Tactic"), "card")] = None
    target: Annotated[str | None, Slot(msg("Target"), follows="tactic")] = None

    title = msg("Back a House")
    syntax = N_("back {house} with {soldier} [at {space}] [tactic {tactic} [{target}]]")
    appeal = 8


class Pass(Action):
    verb: Literal["pass"] = "pass"

    title = msg("Pass")
    syntax = N_("pass")
    ends = True
    appeal = 0.2
    defensive = True


class Push(Action):
    verb: Literal["push"] = "push"
    battlefield: Annotated[int, Slot(msg("Battlefield"), "battlefield")]

    title = msg("Push a marker")
    syntax = N_("push {battlefield}")
    replaces = True
    appeal = 5
    defensive = True


Ranked = Back | Pass
"""What a ranked list holds."""
