"""War's own orders."""

from typing import Annotated, Literal

from app.engine import Action, Slot
from app.i18n import N_, msg
from app.kit.risk.actions import Attack, Move


class FlagAttack(Attack):
    flag: Annotated[bool, Slot(msg("Plant a flag"))] = False

    syntax = N_("attack {source} > {target} [until {until}] [occupy {occupy}] [flag ?flag]")
    appeal = 25


class March(Move):
    appeal = 2


class Flag(Action):
    verb: Literal["flag"] = "flag"

    title = msg("Plant a flag")
    syntax = N_("flag")
    appeal = 0.5
