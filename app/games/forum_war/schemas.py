"""Forum War's seats, territories and events, for /openapi.json."""

from typing import Annotated, Literal, NotRequired

from typing_extensions import TypedDict

from app.engine.schemas import (
    Armies,
    CardId,
    CardIds,
    EventData,
    Owner,
    Schemas,
    SeatNumber,
    SeatNumbers,
    SeatOrNobody,
    StoredMessage,
    TerritoryId,
    TerritoryIds,
    about,
)
from app.kit.schemas import BrokenOff, ObjectiveData


class ForumWarTerritory(TypedDict):
    """A territory in Forum War."""

    owner: Owner
    armies: Armies
    capital: Annotated[bool, about("Whether it is a capital")]


class ForumWarCounter(TypedDict):
    """A card that is armed to cancel an event card of its kind."""

    card: CardId
    player: NotRequired[Annotated[str, about("Only against the player of this name")]]


class ForumWarNightOrder(TypedDict):
    """A battle card to play without being asked."""

    when: Literal["attacked", "attacking"]
    territory: NotRequired[TerritoryId]
    card: NotRequired[CardId]


class ForumWarSpied(TypedDict):
    """What a spy saw of a player."""

    player: str
    turn: int
    objective: NotRequired[str]
    cards: NotRequired[CardIds]


class ForumWarSeat(TypedDict):
    """A player's keys in Forum War. The optional ones are secret."""

    allies: Annotated[list[str], about("The names of the player's allies")]
    first_capital: Annotated[str | None, about("The id of the capital that the player began with")]
    hand_size: Annotated[int, about("How many cards the player holds")]
    objective: NotRequired[Annotated[str | None, about("Such as `territories 24`")]]
    war_points: NotRequired[Annotated[int, about("Left to spend on cards")]]
    cards: NotRequired[Annotated[list[str], about("The ids of the cards in hand")]]
    counters: NotRequired[Annotated[list[ForumWarCounter], about("Armed and not yet fired")]]
    night_orders: NotRequired[Annotated[list[ForumWarNightOrder], about("Standing orders")]]
    spied: NotRequired[Annotated[list[ForumWarSpied], about("The last look at each player")]]
    held: NotRequired[Annotated[list[str], about("Kinds of card that never counter by themselves")]]


class ForumWarIntel(TypedDict):
    """What a spy saw today."""

    seat: SeatNumber
    objective: ObjectiveData | None
    cards: CardIds


_BATTLE = {
    "number": Annotated[int, about("The battle's place in the Night, from 1")],
    "attacker": SeatNumber,
    "defender": SeatOrNobody,
    "source": TerritoryId,
    "target": TerritoryId,
    "armies": Annotated[int, about("The attacking armies")],
}
_CARD = {
    "seat": SeatNumber,
    "card": CardId,
    "target": Annotated[str | int, about("A territory's id, or a seat number")],
    "victim": SeatOrNobody,
}

_EVENTS = {
    "capital": EventData("A player gets a capital.", seat=SeatNumber, territory=TerritoryId),
    "picked": EventData("A player gets first lands.", seat=SeatNumber, territories=TerritoryIds),
    "objective": EventData(
        "Private: a player's new objective, or null if it has not changed.",
        seat=SeatNumber,
        objective=ObjectiveData | None,
    ),
    "left": EventData("A player leaves an alliance.", seat=SeatNumber),
    "dissolved": EventData("An alliance ends.", members=SeatNumbers),
    "allied": EventData(
        "A player joins `members` as an ally.", seat=SeatNumber, members=SeatNumbers
    ),
    "deployed": EventData("Income arrives.", seat=SeatNumber, territory=TerritoryId, armies=Armies),
    "bought": EventData("A player buys `count` cards.", seat=SeatNumber, count=int),
    "played": EventData("An event card acts, and destroys `lost` armies.", **_CARD, lost=Armies),
    "countered": EventData("The seat `by` cancels an event card.", **_CARD, by=SeatNumber),
    "moved": EventData(
        "Armies move.", seat=SeatNumber, source=TerritoryId, target=TerritoryId, armies=Armies
    ),
    "declared": EventData("An attack is published at dusk.", **_BATTLE, defenders=Armies),
    "note": EventData(
        "Private: what a player's Day came to. Every player gets one.",
        seat=SeatNumber,
        bought=CardIds,
        unallied=Annotated[list[list[int | StoredMessage]], about("Pairs: a seat, and why not")],
        skipped=Annotated[list[str], about("The cards that could not be played")],
        spied=list[ForumWarIntel],
        held_back=Annotated[list[list[str]], about("The source and target of each void attack")],
    ),
    "dropped": EventData(
        "An attack does not take place.", **_BATTLE, why=Literal["fallen", "spent", "allied"]
    ),
    "joined": EventData("Attackers enter a territory that is already theirs.", **_BATTLE),
    "battle": EventData(
        "A battle is fought. Each pair gives the attacker's part, then the defender's.",
        **_BATTLE,
        defenders=Armies,
        cards=Annotated[list[list[str]], about("A pair of lists of the cards played")],
        rolls=Annotated[list[list[list[int]]], about("For each roll, a pair of lists of dice")],
        won=Annotated[bool, about("By the attacker")],
        lost=Annotated[list[int], about("A pair of numbers of armies")],
        taken=Annotated[bool, about("Whether the territory changes hands")],
        broken_off=NotRequired[BrokenOff],
    ),
    "eliminated": EventData("A player is put out.", seat=SeatNumber, by=SeatNumber),
    "paid": EventData(
        "War Points are paid.", gains=Annotated[list[list[int]], about("Pairs: a seat, its gain")]
    ),
    "won": EventData(
        "A player wins the game.",
        seat=SeatNumber,
        how=Literal["objective", "alone", "limit"],
        objective=NotRequired[ObjectiveData],
    ),
}

SCHEMAS = Schemas(ForumWarSeat, ForumWarTerritory, (("ForumWar", _EVENTS),))
