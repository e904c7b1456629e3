"""The seats, territories and events that the editions share, for /openapi.json."""

from typing import Annotated, Any, NotRequired

from typing_extensions import TypedDict

from app.engine.schemas import (
    Armies,
    CardId,
    CardIds,
    EventData,
    Owner,
    SeatNumber,
    SeatNumbers,
    SeatOrNobody,
    StoredMessage,
    TerritoryId,
    TerritoryIds,
    about,
)
from app.kit.schemas import BrokenOff

House = Annotated[str | None, about("The id of the player's House")]
_FirstPass = Annotated[bool, about("True if it fell in the reinforcements before the attacks")]
FinalScore = Annotated[int, about("The final score, once the game is over")]


class RiskTerritory(TypedDict):
    owner: Owner
    armies: Armies


class RiskAttack(TypedDict):
    """An attack that was published at dusk."""

    source: TerritoryId
    target: TerritoryId


class RiskSeat(TypedDict):
    card_count: Annotated[int, about("How many territory cards the player holds")]
    cards: NotRequired[
        Annotated[list[str], about("Secret: the ids of the territory cards in hand")]
    ]
    attacks: NotRequired[Annotated[list[RiskAttack], about("At Night, the published attacks")]]
    plan: NotRequired[
        Annotated[list[dict[str, Any]], about("Secret: at Night, the orders sealed for dawn")]
    ]


class RiskRoll(TypedDict):
    """One throw of the dice."""

    attack: list[int]
    defence: list[int]
    lost: Annotated[int, about("Attacking armies")]
    killed: Annotated[int, about("Defending armies")]


class RiskEdge(TypedDict, total=False):
    """What favours one side's dice. It is empty if nothing does."""

    eights: Annotated[int, about("How many dice have eight sides")]
    best: Annotated[int, about("Added to the best die")]
    every: Annotated[int, about("Added to every die")]
    wins_ties: bool
    rerolls_ones: bool


class RiskSkippedOrder(TypedDict):
    """An order of a plan, and why it was not played."""

    order: StoredMessage
    reason: StoredMessage


def in_turn(description: str, /, **keys: Any) -> EventData:
    """An event as `report` emits it."""
    turn = Annotated[int | None, about("The seat whose turn it fell in")]
    return EventData(description, **{"turn": turn, "first_pass": NotRequired[_FirstPass], **keys})


_PLACED = {"seat": SeatOrNobody, "territory": TerritoryId, "armies": Armies}
_ROUTE = {"seat": SeatNumber, "source": TerritoryId, "target": TerritoryId}

_EVENTS = {
    "house": EventData("A player gets a House or a side.", seat=SeatNumber, house=str),
    "dealt": EventData("A player is dealt land.", seat=SeatNumber, territories=TerritoryIds),
    "claimed": EventData("A player claims land.", seat=SeatNumber, territories=TerritoryIds),
    "declared": EventData("An attack is published at dusk.", **_ROUTE, defender=SeatOrNobody),
    "quiet": EventData("Nobody plans an attack."),
    "income": in_turn("A player raises armies.", seat=SeatNumber, armies=Armies),
    "handicap": in_turn("Part of an income is for playing later.", seat=SeatNumber, armies=Armies),
    "traded": in_turn(
        "Cards are traded for armies.", seat=SeatNumber, cards=CardIds, armies=Armies
    ),
    "deployed": in_turn(
        "Armies are placed. In the setup there is no `turn`.",
        **_PLACED,
        turn=NotRequired[SeatOrNobody],
    ),
    "gained": in_turn("A territory gains armies.", **_PLACED),
    "lost": in_turn("A territory loses armies.", **_PLACED),
    "assault": in_turn(
        "An attack is rolled.",
        **_ROUTE,
        defender=SeatOrNobody,
        rolls=list[RiskRoll],
        edges=Annotated[list[RiskEdge], about("The attacker's, then the defender's")],
        taken=Annotated[bool, about("Whether the territory changes hands")],
        broken_off=NotRequired[BrokenOff],
    ),
    "occupied": in_turn(
        "Armies enter a conquest.",
        **_PLACED,
        wanted=NotRequired[Annotated[int, about("The number ordered, if it was not allowed")]],
    ),
    "eliminated": in_turn(
        "`seat` puts `loser` out, who held that many `cards`.",
        seat=SeatNumber,
        loser=SeatNumber,
        cards=int,
    ),
    "moved": in_turn("Armies move.", **_ROUTE, armies=Armies),
    "drew": in_turn("A player draws a territory card.", seat=SeatNumber),
    "drew-card": in_turn("Private: the territory card drawn.", seat=SeatNumber, card=CardId),
    "skipped": in_turn(
        "Orders of a plan are not played.", seat=SeatNumber, steps=list[RiskSkippedOrder]
    ),
    "adjusted": in_turn(
        "An order of a plan is played with other numbers.",
        seat=SeatNumber,
        order=StoredMessage,
        numbers=Annotated[
            list[list[int | StoredMessage | None]], about("Each: wanted, done, and perhaps a label")
        ],
    ),
    "kept": in_turn("Private: cards that could change nothing.", seat=SeatNumber, cards=CardIds),
    "unused": in_turn("Private: cards whose moment never came.", seat=SeatNumber, cards=CardIds),
    "final-score": in_turn("A player's final score.", seat=SeatNumber, score=int),
    "won": EventData("The game is won.", seats=SeatNumbers, first_pass=NotRequired[_FirstPass]),
}

RISK_EVENTS = ("Risk", _EVENTS)
