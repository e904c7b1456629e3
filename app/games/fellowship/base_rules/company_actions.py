"""The orders with which a player runs their companies under the base rules."""

from typing import Annotated, Literal

from app.engine import Action, Slot
from app.games.fellowship.actions import CardId, PieceId
from app.i18n import N_, msg

CharacterId = Annotated[str, Slot(msg("Character"), "piece")]
BearerId = Annotated[str, Slot(msg("Bearer"), "piece")]
LeaderId = Annotated[str | None, Slot(msg("Follower of"), "piece")]
Helpers = Annotated[list[str], Slot(msg("Companions who tap to help"), "piece")]


class Equip(Action):
    verb: Literal["equip"] = "equip"
    card: CardId
    host: BearerId
    title = msg("Play an item or an ally")
    syntax = N_("equip {card} on {host}")
    appeal = 8


class Influence(Action):
    verb: Literal["influence"] = "influence"
    card: CardId
    host: Annotated[str | None, Slot(msg("Character"), "piece", blank=msg("The best placed"))] = (
        None
    )
    title = msg("Influence a faction")
    syntax = N_("influence {card} [with {host}]")
    appeal = 8


class Recruit(Action):
    verb: Literal["recruit"] = "recruit"
    card: CardId
    company: Annotated[str | None, Slot(msg("Company"), "company")] = None
    site: Annotated[str | None, Slot(msg("Site"), "site")] = None
    leader: LeaderId = None
    title = msg("Play a character")
    syntax = N_("recruit {card} [with {company}] [at {site}] [under {leader}]")
    appeal = 3


class Follow(Action):
    verb: Literal["follow"] = "follow"
    piece: CharacterId
    leader: LeaderId = None
    title = msg("Make or free a follower")
    syntax = N_("follow {piece} [under {leader}]")
    appeal = 0.1


class Dismiss(Action):
    verb: Literal["dismiss"] = "dismiss"
    piece: CharacterId
    title = msg("Discard a character")
    syntax = N_("dismiss {piece}")
    appeal = 0.01


class Give(Action):
    verb: Literal["give"] = "give"
    piece: PieceId
    host: BearerId
    helpers: Helpers = []
    title = msg("Pass an item on, with a check")
    syntax = N_("give {piece} > {host} [with {helpers}]")
    appeal = 0.03


class Deposit(Action):
    verb: Literal["deposit"] = "deposit"
    piece: PieceId
    helpers: Helpers = []
    title = msg("Store an item, with a check")
    syntax = N_("deposit {piece} [with {helpers}]")
    appeal = 0.2


class Check(Action):
    verb: Literal["check"] = "check"
    piece: CharacterId
    modifier: Annotated[int | None, Slot(msg("Modifier"))] = None
    helpers: Helpers = []
    title = msg("Make a corruption check")
    syntax = N_("check {piece} [{modifier}] [with {helpers}]")
    appeal = 0.01


class Forfeit(Action):
    verb: Literal["forfeit"] = "forfeit"
    card: CardId
    title = msg("Choose the ring to lose in round 9")
    syntax = N_("forfeit {card}")
    appeal = 0.02


class Claim(Action):
    verb: Literal["claim"] = "claim"
    title = msg("Claim a win by the Ring")
    syntax = N_("claim")
    appeal = 0.02


ACTIONS = (Equip, Influence, Recruit, Follow, Dismiss, Give, Deposit, Check, Forfeit, Claim)
