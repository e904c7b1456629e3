"""The orders of the scenario's procedure."""

from typing import Annotated, Literal

from app.engine import Action, Slot
from app.i18n import N_, msg

CardId = Annotated[str, Slot(msg("Card"), "card")]
CardIds = Annotated[list[str], Slot(msg("Cards"), "card")]
PieceId = Annotated[str, Slot(msg("Card"), "piece")]
PieceIds = Annotated[list[str], Slot(msg("Cards"), "piece")]
HostId = Annotated[str | None, Slot(msg("Bearer"), "piece")]
CompanyId = Annotated[str, Slot(msg("Company"), "company")]
SiteId = Annotated[str, Slot(msg("Site"), "site")]


class Deck(Action):
    verb: Literal["deck"] = "deck"
    text: Annotated[str, Slot(msg("Deck list"))]
    title = msg("Hand in a deck list")
    syntax = N_("deck {text}")
    appeal = 0.1


class Show(Action):
    verb: Literal["show"] = "show"
    regions: Annotated[list[str], Slot(msg("Regions"), "territory")]
    title = msg("Show regions")
    syntax = N_("show {regions}")
    appeal = 6


class Place(Action):
    verb: Literal["place"] = "place"
    cards: CardIds = []
    title = msg("Place hazards under the region")
    syntax = N_("place {cards}")
    appeal = 3


class Move(Action):
    verb: Literal["move"] = "move"
    company: CompanyId
    site: SiteId
    region: Annotated[str | None, Slot(msg("Region"), "territory")] = None
    """Only narrows the sites on offer, so that a tap on the map can start the order."""
    via: Annotated[list[str], Slot(msg("Through"), "territory")] = []
    title = msg("Move a company")
    syntax = N_("move {company} > {site} [in {region}] [via {via}]")
    appeal = 8


class Ride(Action):
    verb: Literal["ride"] = "ride"
    company: CompanyId
    site: SiteId
    title = msg("Use starter movement")
    syntax = N_("ride {company} > {site}")


class Stay(Action):
    verb: Literal["stay"] = "stay"
    company: CompanyId
    title = msg("Stay at the site")
    syntax = N_("stay {company}")
    defensive = True


class Hazard(Action):
    verb: Literal["hazard"] = "hazard"
    card: CardId
    host: HostId = None
    key: Annotated[str | None, Slot(msg("Keyed to"), "key", blank=msg("The best that fits"))] = None
    targets: Annotated[list[str], Slot(msg("First targets"), "piece")] = []
    later: Annotated[bool, Slot(msg("Hidden until after the attack"))] = False
    title = msg("Play a hazard")
    syntax = N_("hazard {card} [on {host}] [keyed {key}] [against {targets}] [afterwards ?later]")
    appeal = 3


class Take(Action):
    verb: Literal["take"] = "take"
    cards: CardIds
    title = msg("Take face-up cards")
    syntax = N_("take {cards}")
    appeal = 0.3


class Enter(Action):
    verb: Literal["enter"] = "enter"
    company: CompanyId
    title = msg("Enter the site")
    syntax = N_("enter {company}")
    appeal = 8


class Agent(Action):
    verb: Literal["agent"] = "agent"
    card: CardId
    site: SiteId
    title = msg("Place an agent")
    syntax = N_("agent {card} at {site}")


class Send(Action):
    verb: Literal["send"] = "send"
    piece: PieceId
    site: SiteId
    title = msg("Move an agent")
    syntax = N_("send {piece} > {site}")
    appeal = 0.3


class Unmask(Action):
    verb: Literal["unmask"] = "unmask"
    piece: PieceId
    title = msg("Turn an agent face up")
    syntax = N_("unmask {piece}")
    appeal = 0.05


class Tame(Action):
    verb: Literal["tame"] = "tame"
    card: CardId
    host: Annotated[str, Slot(msg("Bearer"), "piece")]
    title = msg("Play a card from My Precious")
    syntax = N_("tame {card} on {host}")


class Swap(Action):
    verb: Literal["swap"] = "swap"
    card: Annotated[str, Slot(msg("From the sideboard"), "card")]
    other: Annotated[str, Slot(msg("From the deck"), "card")]
    title = msg("Swap with the sideboard")
    syntax = N_("swap {card} for {other}")


class Done(Action):
    verb: Literal["done"] = "done"
    title = msg("End this step")
    syntax = N_("done")
    ends = True
    defensive = True


class Pass(Action):
    verb: Literal["pass"] = "pass"
    step: Annotated[str, Slot(msg("Step"), "step")]
    until: Annotated[int | None, Slot(msg("Last round"))] = None
    title = msg("Pass in advance")
    syntax = N_("pass {step} [until {until}]")
    appeal = 0.1
