"""This edition's seats, territories and events, for /openapi.json."""

from typing import Annotated, NotRequired

from typing_extensions import TypedDict

from app.engine.schemas import (
    Armies,
    CardId,
    CardIds,
    EventData,
    Schemas,
    SeatNumber,
    StoredMessage,
    TerritoryId,
    TerritoryIds,
    about,
)
from app.kit.risk.schemas import RISK_EVENTS, FinalScore, RiskSeat, RiskTerritory, in_turn


class RiskLotrTerritory(RiskTerritory):
    """A territory in `risk-lotr`."""

    leader: Annotated[bool, about("Whether a leader stands here")]


class RiskLotrSeat(RiskSeat):
    """A player's keys in `risk-lotr`."""

    side: Annotated[str | None, about("The id of the player's side")]
    adventure_count: Annotated[int, about("How many adventure cards the player holds")]
    played: Annotated[list[str], about("The ids of the adventure cards played")]
    reserves: Annotated[list[str], about("Revealed missions whose armies wait for an attack")]
    fallen: Annotated[int, about("Leaders that return at the end of the player's next turn")]
    adventure: NotRequired[
        Annotated[list[str], about("Secret: the ids of the adventure cards in hand")]
    ]
    quests: NotRequired[
        Annotated[
            dict[str, int], about("Secret: the armies that wait for each territory to be held")
        ]
    ]
    score: NotRequired[FinalScore]


class RiskLotrDice(TypedDict):
    """One player's dice."""

    seat: SeatNumber
    values: list[int]


_AT = {"seat": SeatNumber, "territory": TerritoryId}

_EVENTS = {
    "evened": EventData("A player gets `n` further starting armies.", seat=SeatNumber, n=Armies),
    "first-cards": EventData(
        "Private: a player's first territory `cards`, and `hand` of adventure cards.",
        seat=SeatNumber,
        cards=CardIds,
        hand=CardIds,
    ),
    "strongholds": in_turn("Strongholds get an army each.", seat=SeatNumber, places=TerritoryIds),
    "leader-placed": in_turn("A leader is placed.", **_AT),
    "leader-declined": in_turn("A player places no leader.", seat=SeatNumber),
    "leader-moved": in_turn("A leader moves.", **_AT, source=NotRequired[TerritoryId]),
    "leader-fell": in_turn("A leader falls.", **_AT),
    "unled": in_turn("A territory is defended without its leader.", **_AT),
    "unescorted": in_turn("A leader does not go along.", seat=SeatNumber, reason=StoredMessage),
    "adventure": in_turn("A player draws an adventure card.", seat=SeatNumber),
    "adventure-card": in_turn("Private: the adventure card drawn.", seat=SeatNumber, card=CardId),
    "discarded": in_turn("Private: the adventure card discarded.", seat=SeatNumber, card=CardId),
    "event": in_turn("An event card is drawn.", seat=SeatNumber, card=CardId, effect=StoredMessage),
    "event-over": in_turn("A lasting event ends.", card=CardId),
    "played": in_turn(
        "A power card is played.", seat=SeatNumber, card=CardId, effect=StoredMessage
    ),
    "frozen": in_turn("An event shuts territories for a round.", places=TerritoryIds),
    "closed": in_turn("An event shuts territories while it lasts.", places=TerritoryIds),
    "quest": in_turn("Private: `n` armies wait for a territory to be held.", **_AT, n=Armies),
    "quest-done": in_turn("A player takes the territory of a quest.", **_AT),
    "mission": in_turn("A mission is revealed.", seat=SeatNumber, card=CardId, points=int),
    "missions-missed": in_turn(
        "Private: missions that were named but not due, and those `kept` on purpose.",
        seat=SeatNumber,
        cards=CardIds,
        kept=NotRequired[CardIds],
    ),
    "ring-roll": in_turn("A die is rolled for the Ring.", dice=list[RiskLotrDice]),
    "ring-stays": in_turn("The Ring stays where it is.", territory=TerritoryId),
    "ring-moved": in_turn("The Ring moves.", territory=TerritoryId),
    "ring-destroyed": in_turn("The Ring is destroyed.", territory=TerritoryId),
}

SCHEMAS = Schemas(RiskLotrSeat, RiskLotrTerritory, (RISK_EVENTS, ("RiskLotr", _EVENTS)))
