"""The orders of Forum War."""

from typing import Annotated, Literal

from app.engine import PLAYER, Action, Slot
from app.i18n import N_, msg

Territory = Annotated[str, Slot(msg("Territory"), "territory")]
AnyTerritory = Annotated[str | None, Slot(msg("Territory"), "territory", blank=msg("Any"))]
Source = Annotated[str, Slot(msg("From"), "territory")]
Target = Annotated[str, Slot(msg("To"), "territory")]
Armies = Annotated[int, Slot(msg("Armies"))]
CardId = Annotated[str, Slot(msg("Card"), "card")]


class Pick(Action):
    verb: Literal["pick"] = "pick"
    territories: Annotated[list[str], Slot(msg("Territories, best first"), "territory")]

    title = msg("Pick territories")
    syntax = N_("pick {territories}")
    appeal = 5
    defensive = True


class Leave(Action):
    verb: Literal["leave"] = "leave"

    title = msg("Leave your alliance")
    syntax = N_("leave")
    rank = 0
    replaces = True
    appeal = 0.1


class Deploy(Action):
    verb: Literal["deploy"] = "deploy"
    territory: Territory

    title = msg("Deploy")
    syntax = N_("deploy {territory}")
    rank = 1
    replaces = True
    appeal = 0.4
    defensive = True


class Play(Action):
    verb: Literal["play"] = "play"
    card: CardId
    target: Annotated[str | int, Slot(msg("Target"), follows="card")]

    title = msg("Play an event card")
    syntax = N_("play {card} {target}")
    rank = 2


class Move(Action):
    verb: Literal["move"] = "move"
    source: Source
    target: Target
    armies: Armies

    title = msg("Move")
    syntax = N_("move {armies} {source} > {target}")
    appeal = 2


class Attack(Action):
    verb: Literal["attack"] = "attack"
    source: Source
    target: Target
    armies: Armies

    title = msg("Attack")
    syntax = N_("attack {armies} {source} > {target}")
    appeal = 8


class Buy(Action):
    verb: Literal["buy"] = "buy"
    card: CardId

    title = msg("Buy a card")
    syntax = N_("buy {card}")
    appeal = 0.7


class Counter(Action):
    verb: Literal["counter"] = "counter"
    card: Annotated[str, Slot(msg("Card"), "counter")]
    player: Annotated[int | None, Slot(msg("Player"), PLAYER)] = None

    title = msg("Arm a counter")
    syntax = N_("counter {card} [from {player}]")
    appeal = 0.5
    defensive = True


class Hold(Action):
    """Keeps every copy of the card from countering by itself, for one Day."""

    verb: Literal["hold"] = "hold"
    card: Annotated[str, Slot(msg("Card"), "counter")]

    title = msg("Hold a card back")
    syntax = N_("hold {card}")
    appeal = 0.2


class Ally(Action):
    verb: Literal["ally"] = "ally"
    player: Annotated[int, Slot(msg("Player"), PLAYER)]

    title = msg("Offer an alliance")
    syntax = N_("ally {player}")
    appeal = 0.3


class Use(Action):
    verb: Literal["use"] = "use"
    card: CardId
    battle: Annotated[int, Slot(msg("Battle"))]

    title = msg("Use a combat card")
    syntax = N_("use {card} {battle}")
    appeal = 3
    defensive = True


class IfAttacked(Action):
    """Without a territory, it serves any of the player's."""

    verb: Literal["if-attacked"] = "if-attacked"
    territory: AnyTerritory = None
    card: CardId

    title = msg("Card to use if attacked")
    syntax = N_("if [{territory} is] attacked use {card}")
    defensive = True


class IfAttacking(Action):
    """Without a territory, it serves any of the player's attacks."""

    verb: Literal["if-attacking"] = "if-attacking"
    territory: AnyTerritory = None
    card: CardId

    title = msg("Card to use when attacking")
    syntax = N_("if attacking [{territory}] use {card}")
    also = (N_("if i attack [{territory}] use {card}"),)


Standing = IfAttacked | IfAttacking

ACTIONS = (
    Pick,
    Attack,
    Move,
    Deploy,
    Buy,
    Play,
    Counter,
    Hold,
    Ally,
    Leave,
    Use,
    IfAttacked,
    IfAttacking,
)
