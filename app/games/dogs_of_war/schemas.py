"""This game's seats and events, for /openapi.json."""

from typing import Annotated, Any, Literal, NotRequired

from typing_extensions import TypedDict

from app.engine.schemas import (
    CardId,
    CardIds,
    EventData,
    Schemas,
    SeatNumber,
    StoredMessage,
    about,
)

_House = Annotated[str, about("A House's id")]
_Soldiers = Annotated[list[str], about("A kind of soldier for each one")]


class DogsOfWarScore(TypedDict):
    """A score, and the points from each of its sources."""

    points: int
    shields: int
    support: int
    unused: int
    coins: int
    total: int


class DogsOfWarSeat(TypedDict):
    """A player's keys in `dogs-of-war`. The optional ones are secret."""

    dog: Annotated[str | None, about("The id of the player's character")]
    captains: Annotated[int, about("Captains left to place")]
    passed: Annotated[bool, about("Whether the player has passed for this Year")]
    idle: Annotated[bool, about("Whether the last Day went by without an action")]
    support: NotRequired[Annotated[str, about("The id of the House that the player supports")]]
    coins: NotRequired[Annotated[int, about("Coins to spend")]]
    points: NotRequired[Annotated[int, about("Victory points won so far")]]
    soldiers: NotRequired[_Soldiers]
    cards: NotRequired[Annotated[list[str], about("The ids of the tactic cards in hand")]]
    shields: NotRequired[Annotated[dict[str, int], about("How many of each House")]]
    score: NotRequired[Annotated[DogsOfWarScore, about("The score if the game ended now")]]


class DogsOfWarReward(TypedDict, total=False):
    """What a player is given."""

    points: int
    coins: int
    captains: int
    shields: int
    soldiers: _Soldiers
    tactics: Annotated[int, about("A number of cards")]


class DogsOfWarBattle(TypedDict):
    """Two Houses that fight this Year, and the id of the winner's bonus."""

    houses: list[str]
    bonus: str


class DogsOfWarSkippedOrder(TypedDict):
    """An order of a list, and why it was passed over."""

    house: _House
    soldier: str
    why: StoredMessage


def _by_seat(description: str, /, **keys: Any) -> EventData:
    return EventData(description, seat=SeatNumber, year=int, **keys)


_EVENTS = {
    "support": _by_seat("Private: the House that a player supports.", house=_House),
    "prepared": _by_seat(
        "A Year opens, with `seat` first. Each player gets `coins` and `captains`.",
        coins=int,
        captains=int,
        battles=list[DogsOfWarBattle],
    ),
    "chose": _by_seat("A player gets a character, perhaps `drawn` by lot.", dog=str, drawn=bool),
    "yielded": _by_seat("The first player lets another begin.", other=SeatNumber),
    "drew": _by_seat("Private: the tactic cards drawn.", cards=CardIds, stage=str),
    "bought": _by_seat(
        "Private: the soldiers bought, and those that had run out.",
        soldiers=_Soldiers,
        lacking=_Soldiers,
    ),
    "mustered": _by_seat("The muster ends, and `seat` begins."),
    "backed": _by_seat(
        "A captain takes a space on a House's side.",
        house=_House,
        space=Annotated[int, about("From 1")],
        soldiers=_Soldiers,
        leader=Annotated[str | None, about("The House that now leads; null in a tie")],
        lead=int,
        given=DogsOfWarReward,
    ),
    "tactic": _by_seat(
        "A tactic card is played.",
        card=CardId,
        effect=str,
        steps=Annotated[int, about("How far it moves a marker")],
        house=NotRequired[_House],
        soldier=NotRequired[str],
        given=NotRequired[DogsOfWarReward],
    ),
    "skipped": _by_seat("Private: orders passed over.", lines=list[DogsOfWarSkippedOrder]),
    "idled": _by_seat("A player lets a Day go by."),
    "passed": _by_seat(
        "A player passes for the Year, perhaps as the `first`.",
        why=Literal["chose", "spent", "idle"],
        first=bool,
    ),
    "pushed": _by_seat("The Conqueror moves a marker.", house=_House, steps=int),
    "drawn": EventData("A battle ends in a tie.", houses=list[str], year=int),
    "won": EventData(
        "A House wins a battle, and has a new `value`.",
        house=_House,
        loser=_House,
        glorious=bool,
        value=int,
        year=int,
    ),
    "withdrew": _by_seat("A player's captain leaves the losing side.", house=_House),
    "humbled": _by_seat("A beaten player counts as further `captains`.", captains=int),
    "paid": _by_seat("A player on the winning side is paid.", given=DogsOfWarReward),
    "bonus": _by_seat("A player takes a battle's bonus.", house=_House, given=DogsOfWarReward),
    "captured": _by_seat("A player takes a beaten soldier.", house=_House, soldier=str),
    "scored": EventData(
        "A player's final score, with the House supported.",
        seat=SeatNumber,
        house=_House,
        **dict.fromkeys(DogsOfWarScore.__annotations__, int),
    ),
}

SCHEMAS = Schemas(DogsOfWarSeat, events=(("DogsOfWar", _EVENTS),))
