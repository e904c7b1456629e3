"""This edition's seats, territories and events, for /openapi.json."""

from typing import Annotated, NotRequired

from app.engine.schemas import (
    CardId,
    CardIds,
    Schemas,
    SeatNumber,
    SeatNumbers,
    StoredMessage,
    TerritoryId,
    about,
)
from app.kit.risk.schemas import RISK_EVENTS, House, RiskSeat, RiskTerritory, in_turn
from app.kit.schemas import ObjectiveData


class WarGotTerritory(RiskTerritory):
    """A territory in `war-got`."""

    flag: Annotated[str | None, about("The name of the player whose flag stands here")]


class WarGotSeat(RiskSeat):
    """A player's keys in `war-got`."""

    house: House
    track: Annotated[int, about("The player's space on the track")]
    objective: NotRequired[Annotated[str, about("Secret: the objective, such as `territories 24`")]]


_EVENTS = {
    "objective": in_turn(
        "Private: a player's objective.", seat=SeatNumber, objective=ObjectiveData
    ),
    "flag": in_turn(
        "A flag is planted in `territory`, after an attack from `source`.",
        seat=SeatNumber,
        source=TerritoryId,
        territory=TerritoryId,
        replaced=Annotated[int | None, about("The seat whose flag stood there")],
        toll=Annotated[int, about("The armies that `source` pays")],
        space=Annotated[int, about("The player's new space on the track")],
    ),
    "no-flag": in_turn("A flag cannot be planted.", seat=SeatNumber, reason=StoredMessage),
    "event": in_turn(
        "`seat` draws an event card, which acts on `seats`.",
        seat=SeatNumber,
        card=CardId,
        seats=SeatNumbers,
        effect=StoredMessage,
        lasts=Annotated[bool, about("Whether it stays until the next one")],
    ),
    "event-over": in_turn("A lasting event ends.", card=CardId),
    "discarded": in_turn("An event takes territory cards.", seat=SeatNumber, cards=CardIds),
}

SCHEMAS = Schemas(WarGotSeat, WarGotTerritory, (RISK_EVENTS, ("WarGot", _EVENTS)))
