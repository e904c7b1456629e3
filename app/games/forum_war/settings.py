"""What a moderator may set before the game starts."""

import re
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, field_validator, model_validator

from app.engine import Duration, Invalid, Settings, setting
from app.games.forum_war.board import WarBoard, world_board, world_file
from app.games.forum_war.cards import (
    EVENT,
    CombatCard,
    EventCard,
    default_combat_cards,
    default_event_cards,
)
from app.i18n import N_, Message, fold, msg, nmsg
from app.kit.dice_limit import dice_limit_setting
from app.kit.objectives import Objective, ObjectiveCard, read_objective

Combat = Literal["majority", "pairs"]

# With more players, large continents are rarely held for long, and `destroy` is easier.
# docs/bots.md has each card's measured share of the wins.
_EVEN_DECK = [
    "continents asia for 2-3",
    "continents europa africa for 2-3",
    "continents europa oceania for 2-2",
    "continents europa america-do-sul for 2-3",
    "continents america-do-norte america-do-sul for 2-7",
    "continents africa america-do-sul for 4-7",
    "continents europa for 8-10",
    "continents america-do-norte for 8-10",
    "territories 19 for 2-2",
    "territories 20 for 3-3",
    "territories 18 for 4-7",
    "territories 16 for 8-10",
    "territories 16 with 2 for 2-3",
    "territories 15 with 2 for 4-7",
    "territories 13 with 2 for 8-10",
    "destroy",
]
_FOR_TABLES = re.compile(r"(.*) for ([0-9]{1,3})-([0-9]{1,3})", re.IGNORECASE)


def _from_text(card: Any) -> Any:
    """Lets a deck list its cards as a case does: "territories 24", or "territories 24 for 2-3"."""
    if not isinstance(card, str):
        return card
    found = _FOR_TABLES.fullmatch(card.strip())
    data = read_objective(found[1] if found else card).to_data()
    del data["target"]
    return data | ({"min_players": int(found[2]), "max_players": int(found[3])} if found else {})


def _even_objectives() -> list[ObjectiveCard]:
    return [ObjectiveCard.model_validate(_from_text(card)) for card in _EVEN_DECK]


def _deck_of(board: Mapping[str, Any]) -> Any:
    """A board file's own deck, or one that names no continent."""
    territories = board.get("territories")
    count = _winning_share(len(territories) if isinstance(territories, list) else 0)
    return board.get("objectives", [f"territories {count}", "destroy"])


def _winning_share(territories: int) -> int:
    """24 of the world's 42."""
    return max(1, territories * 4 // 7)


class WarSettings(Settings):
    map_setting = "board"

    setup: Duration = setting("24h", N_("Setup length"), N_("Time to pick starting territories."))
    day: Duration = setting("48h", N_("Day length"), N_("Time to talk and give orders."))
    night: Duration = setting("24h", N_("Night length"), N_("Time to name combat cards."))
    orders: Literal["sealed", "open"] = setting(
        "sealed",
        N_("Orders"),
        N_("Open orders show moves, attacks and event plays as soon as they are saved."),
        {"sealed": N_("Sealed until dusk"), "open": N_("Seen at once")},
    )
    combat: Combat = setting(
        "majority",
        N_("Combat"),
        N_("One roll favours big attacks. Pairs is the board game's way."),
        {"majority": N_("One roll decides"), "pairs": N_("Pairs, until one side is gone")},
    )
    counters: Literal["automatic", "armed"] = setting(
        "automatic",
        N_("Counters"),
        N_("How an event card cancels the same card played against its holder."),
        {"automatic": N_("By itself, unless held back"), "armed": N_("Only if armed beforehand")},
    )
    turn_limit: int | None = setting(
        None, N_("Turn limit"), N_("After this turn, most territories wins."), ge=1, le=9999
    )
    skip_idle_nights: bool = setting(
        False, N_("Skip idle Nights"), N_("Dawn comes at once if nobody in a battle holds a card.")
    )
    rotate_list: bool = setting(
        False, N_("Rotate the list"), N_("The first player goes to the end as each Day opens.")
    )
    starting_armies: int = setting(
        1, N_("Starting armies"), N_("In each starting territory."), ge=0, le=999
    )
    late_armies: int = setting(
        5,
        N_("Extra armies for later seats"),
        N_(
            "The last seat's capital starts with this many more, and each earlier one with "
            "a share. Nobody gets any if the list rotates."
        ),
        ge=0,
        le=99,
    )
    neutral_armies: int = setting(
        2, N_("Neutral armies"), N_("In each neutral territory."), ge=0, le=999
    )
    base_income: int = setting(
        3, N_("Base income"), N_("Armies a Day, before 1 for each capital."), ge=0, le=999
    )
    event_price: int = setting(1, N_("Event card price"), N_("In War Points."), ge=0, le=99)
    alliance_limit: int | None = setting(
        None,
        N_("Largest alliance"),
        N_("If empty, half the players, rounded up. 1 forbids alliances."),
        ge=1,
        le=10,
    )
    dice_limit: int | None = dice_limit_setting()
    combat_cards: list[CombatCard] = Field(
        default_factory=default_combat_cards, title=N_("Combat cards"), max_length=30
    )
    event_cards: list[EventCard] = Field(
        default_factory=default_event_cards, title=N_("Event cards"), max_length=30
    )
    objectives: list[Annotated[ObjectiveCard, BeforeValidator(_from_text)]] = Field(
        default_factory=_even_objectives, title=N_("Objectives"), min_length=1, max_length=60
    )
    board: WarBoard = Field(default_factory=world_board, title=N_("Board"))

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        board = given.get("board")
        deck = _deck_of(board if isinstance(board, dict) else world_file())
        return {"counters": "armed", "late_armies": 0, "dice_limit": None, "objectives": deck}

    @model_validator(mode="before")
    @classmethod
    def _deck_follows_board(cls, data: Any) -> Any:
        board = data.get("board") if isinstance(data, dict) else None
        if not isinstance(board, dict) or "objectives" in data:
            return data
        return {**data, "objectives": _deck_of(board)}

    @field_validator("board", mode="wrap")
    @classmethod
    def _board_is_drawn(cls, source: Any, validate: Callable[[Any], WarBoard]) -> WarBoard:
        board = validate(source)
        return board.with_drawing() if isinstance(source, dict) else board

    @model_validator(mode="after")
    def _cards_are_distinct(self) -> Self:
        taken = {EVENT}
        for card in (*self.combat_cards, *self.event_cards):
            if fold(card.id) in taken:
                raise Invalid(msg("The card id {id} is already in use.", id=card.id))
            taken.add(fold(card.id))
        return self

    @model_validator(mode="after")
    def _objectives_fit(self) -> Self:
        fallbacks = {card.id for card in self.objectives if card.kind != "destroy"}
        for card in self.objectives:
            if fault := card.objective().fault(self.board):
                raise Invalid(fault)
            if card.fallback and card.fallback not in fallbacks:
                raise Invalid(msg("The fallback {id} is not in the deck.", id=card.fallback))
        return self

    @cached_property
    def combat_card(self) -> Mapping[str, CombatCard]:
        return {card.id: card for card in self.combat_cards}

    @cached_property
    def event_card(self) -> Mapping[str, EventCard]:
        return {card.id: card for card in self.event_cards}

    @cached_property
    def prices(self) -> Mapping[str, int]:
        """All that `buy` can name."""
        event = {EVENT: self.event_price} if self.event_cards else {}
        return {card.id: card.price for card in self.combat_cards} | event

    @cached_property
    def price_labels(self) -> Mapping[str, Message]:
        return {
            card: nmsg("{card:card} ({n} War Point)", "{card:card} ({n} War Points)", n, card=card)
            for card, n in self.prices.items()
        }

    @cached_property
    def fallback(self) -> Objective:
        """What a `destroy` becomes when someone else takes the target's last territory."""
        named = {card.fallback for card in self.objectives if card.fallback}
        for card in self.objectives:
            if card.id in named and card.kind != "destroy":
                return card.objective()
        return Objective("territories", _winning_share(len(self.board.borders)))

    def largest_alliance(self, seats: int) -> int:
        return self.alliance_limit or (seats + 1) // 2

    def ignored(self, seats: int) -> dict[str, Message]:
        price = {} if self.event_cards else {"event_price": msg("There are no event cards.")}
        return price | self.only_with("combat", "pairs", "dice_limit")

    def warnings(self) -> list[Message]:
        # The world's own bonuses are the board game's, and no moderator wrote them.
        own, world = ({r.id: r.bonus for r in each.regions} for each in (self.board, world_board()))
        if any(own.values()) and (self.board.drawing or own != world):
            return [msg("Forum War pays no bonus for continents, so the map's are not used.")]
        return []
