"""The seats, territories and events of Skirmish and Dominion, for /openapi.json."""

from typing import Annotated, NotRequired

from app.engine.schemas import (
    Armies,
    CardId,
    CardIds,
    EventData,
    Schemas,
    SeatNumber,
    SeatNumbers,
    SeatOrNobody,
    TerritoryId,
    about,
)
from app.kit.risk.schemas import RISK_EVENTS, FinalScore, House, RiskSeat, RiskTerritory, in_turn


class RiskGotTerritory(RiskTerritory):
    """A territory in Skirmish or Dominion. Only Dominion has special units."""

    knights: Annotated[int, about("How many knights stand here")]
    siege: Annotated[int, about("How many siege engines stand here")]
    fortified: Annotated[bool, about("Whether it has a fortification")]


class _RiskGotSeat(RiskSeat):
    house: House
    gold: Annotated[int, about("Gold to spend; 0 in Skirmish")]
    points: Annotated[int, about("Victory points; 0 in Skirmish")]
    objectives: NotRequired[
        Annotated[list[str], about("Secret: the ids of the objectives in hand")]
    ]


class SkirmishSeat(_RiskGotSeat):
    """A player's keys in `risk-got-skirmish`."""

    score: NotRequired[FinalScore]


class DominionSeat(_RiskGotSeat):
    """A player's keys in `risk-got-dominion`."""

    characters: Annotated[list[str], about("The ids of the character cards still in the game")]
    used: Annotated[list[str], about("The characters that have been used")]
    hostages: Annotated[list[str], about("The characters that another player holds")]
    maester: NotRequired[
        Annotated[list[str], about("Secret: the ids of the maester cards in hand")]
    ]
    drawn: NotRequired[Annotated[list[str], about("Secret: the drawn cards to choose among")]]


_Gold = Annotated[int, about("An amount of gold")]

_SKIRMISH = {"end-card": in_turn("A player draws the card that ends the game.", seat=SeatNumber)}
_DOMINION = {
    "order": EventData("The order of play is settled.", seats=SeatNumbers),
    "evened": EventData("A player gets further starting armies.", seat=SeatNumber, armies=Armies),
    "taxed": in_turn("A player collects gold.", seat=SeatNumber, gold=_Gold),
    "harboured": in_turn("A player collects gold from ports.", seat=SeatNumber, gold=_Gold),
    "paid": in_turn(
        "`giver` pays gold to `seat`.", seat=SeatOrNobody, giver=SeatNumber, gold=_Gold
    ),
    "bought-maester": in_turn("A player buys maester cards.", seat=SeatNumber, count=int),
    "bought-objective": in_turn("A player buys an objective.", seat=SeatNumber),
    "saw": in_turn(
        "Private: cards drawn, of which to `keep` some.", seat=SeatNumber, cards=CardIds, keep=int
    ),
    "raised": in_turn(
        "A special unit is placed.", seat=SeatNumber, unit=str, territory=TerritoryId
    ),
    "recruited": in_turn("A card is traded for a special unit.", seat=SeatNumber, card=CardId),
    "escorted": in_turn("Special units go with a move.", seat=SeatNumber, units=list[str]),
    "played": in_turn("A card is played.", seat=SeatNumber, card=CardId, gold=_Gold),
    "cancelled": in_turn("A card is cancelled.", seat=SeatNumber, card=CardId),
    "captured": in_turn("A character is taken hostage.", seat=SeatNumber, card=CardId),
    "ransomed": in_turn(
        "A hostage is bought back.", seat=SeatNumber, captor=SeatNumber, gold=_Gold, card=CardId
    ),
    "slain": in_turn("A character leaves the game.", seat=SeatNumber, card=CardId),
    "disgraced": in_turn("A player loses a victory point.", seat=SeatNumber),
    "stole": in_turn("`seat` takes a card from `giver`.", seat=SeatNumber, giver=SeatNumber),
    "stolen": in_turn("Private: the card that was taken.", seat=SeatNumber, card=CardId),
    "discarded": in_turn("A player must discard a card.", seat=SeatNumber, card=CardId),
    "turned-up": in_turn("Territory cards are turned up.", seat=SeatNumber, cards=CardIds),
    "levied": in_turn("A player shows a hidden levy.", seat=SeatNumber, territory=TerritoryId),
    "die": in_turn("A die is rolled for a card.", seat=SeatOrNobody, value=int),
    "rerolled": in_turn("A die is rolled again.", seat=SeatNumber, before=int, value=int),
    "scored": in_turn("An objective is met.", seat=SeatNumber, objective=CardId, points=int),
    "unseated": in_turn(
        "A player's seat of power is taken.", seat=SeatNumber, territory=TerritoryId
    ),
}

SKIRMISH_SCHEMAS = Schemas(SkirmishSeat, RiskGotTerritory, (RISK_EVENTS, ("Skirmish", _SKIRMISH)))
DOMINION_SCHEMAS = Schemas(DominionSeat, RiskGotTerritory, (RISK_EVENTS, ("Dominion", _DOMINION)))
