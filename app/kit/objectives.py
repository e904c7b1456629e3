"""Objectives: the deck, their text form, and when one is met."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.engine import Card, Effects, Goal, Invalid, Json
from app.engine.cards import Emblem
from app.i18n import Message, msg, nmsg
from app.kit.board import Board, Key

Kind = Literal["territories", "continents", "destroy"]

_TERRITORIES = re.compile(r"territories ([0-9]{1,4})(?: with ([0-9]{1,4}))?", re.IGNORECASE)
_CONTINENTS = re.compile(r"continents ([^+]*?) ?(?:\+ ?([0-9]{1,2}))?", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Objective:
    kind: Kind
    count: int = 0
    min_armies: int = 1
    continents: tuple[str, ...] = ()
    plus_any: int = 0
    """How many further whole continents, of the player's choice."""
    target: int | None = None

    def is_held(self, board: Board, lands: Sequence[str], armies: Mapping[str, int]) -> bool:
        """Whether these territories meet it. They never meet a `destroy`."""
        if self.kind == "territories":
            return self.counted(lands, armies) >= self.count
        held = set(lands)
        if self.kind == "destroy" or not all(
            held.issuperset(board.members[region]) for region in self.continents
        ):
            return False
        whole = sum(held.issuperset(members) for members in board.members.values())
        return whole >= len(self.continents) + self.plus_any

    def counted(self, lands: Sequence[str], armies: Mapping[str, int]) -> int:
        # A bombed territory has no army, but is still held.
        if self.min_armies <= 1:
            return len(lands)
        return sum(armies[each] >= self.min_armies for each in lands)

    def written(self, players: Sequence[str]) -> str:
        if self.target is not None:
            return f"destroy {players[self.target]}"
        if self.kind == "territories":
            garrison = f" with {self.min_armies}" if self.min_armies > 1 else ""
            return f"territories {self.count}{garrison}"
        further = [f"+{self.plus_any}"] if self.plus_any else []
        return " ".join(["continents", *self.continents, *further])

    def to_data(self) -> Json:
        return asdict(self) | {"continents": list(self.continents)}

    def fault(self, board: Board) -> Message | None:
        """Why it could never be met on that board."""
        if self.kind == "territories" and not 1 <= self.count <= len(board.borders):
            return msg(
                "An objective may ask for 1 to {most} territories, not {n}.",
                most=len(board.borders),
                n=self.count,
            )
        for region in self.continents:
            if region not in board.members:
                return msg("An objective names {id}, which is not on this board.", id=region)
        asked = len(self.continents) + self.plus_any
        if self.kind == "continents" and not 1 <= asked <= len(board.members):
            return msg(
                "An objective may ask for 1 to {most} continents, not {n}.",
                most=len(board.members),
                n=asked,
            )
        return None


class ObjectiveCard(BaseModel):
    """A card of the deck, as the board file writes it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Key | None = None
    kind: Kind
    count: int = Field(0, ge=0, le=9999)
    min_armies: int = Field(1, ge=1, le=99)
    continents: list[Key] = Field([], max_length=40)
    plus_any: int = Field(0, ge=0, le=40)
    per_player: Literal[True] = True
    """A `destroy` card stands for one card a player."""
    fallback: Key | None = None
    """The card that a `destroy` turns into when someone else does the deed."""
    min_players: int | None = Field(None, ge=1, le=100, exclude_if=lambda n: n is None)
    max_players: int | None = Field(None, ge=1, le=100, exclude_if=lambda n: n is None)
    """The card is dealt only at tables of these sizes."""

    @model_validator(mode="after")
    def _suits_some_table(self) -> Self:
        if self.min_players and not self.suits(self.min_players):
            raise Invalid(msg("An objective's fewest players cannot exceed its most."))
        return self

    def suits(self, seats: int) -> bool:
        return (self.min_players or seats) <= seats <= (self.max_players or seats)

    def objective(self, target: int | None = None) -> Objective:
        if self.kind == "territories":
            return Objective(self.kind, self.count, self.min_armies)
        if self.kind == "destroy":
            return Objective(self.kind, target=target)
        continents = tuple(dict.fromkeys(self.continents))
        return Objective(self.kind, continents=continents, plus_any=self.plus_any)


def read_objective(
    text: str, region: Callable[[str], Any] = str, player: Callable[[str], Any] = lambda name: None
) -> Objective:
    """The reverse of `Objective.written`. `region` and `player` turn names into ids."""
    text = " ".join(text.split())
    if found := _TERRITORIES.fullmatch(text):
        return Objective("territories", int(found[1]), max(1, int(found[2] or 1)))
    if found := _CONTINENTS.fullmatch(text):
        continents = dict.fromkeys(map(region, found[1].replace(",", " ").split()))
        return Objective("continents", continents=tuple(continents), plus_any=int(found[2] or 0))
    verb, _, name = text.partition(" ")
    if verb.lower() == "destroy":
        return Objective("destroy", target=player(name))
    raise Invalid(
        msg(
            "“{text}” is not an objective such as {examples}.",
            text=text,
            examples="territories 24, continents asia africa, destroy NAME",
        )
    )


def cards_for(deck: Sequence[ObjectiveCard], seats: int) -> list[ObjectiveCard]:
    """Those that suit a table of this size, or the whole deck if none does."""
    return [card for card in deck if card.suits(seats)] or list(deck)


def deal(deck: Sequence[ObjectiveCard], seats: int, fx: Effects) -> list[Objective]:
    """One for each seat, never its own destruction. A deck that runs out is dealt again."""
    cards = [
        card.objective(target)
        for card in cards_for(deck, seats)
        for target in (range(seats) if card.kind == "destroy" else [None])
    ]
    pile: list[Objective] = []
    dealt = []
    for seat in range(seats):
        if all(card.target == seat for card in pile):
            pile += cards
        dealt.append(fx.pick([card for card in pile if card.target != seat]))
        pile.remove(dealt[-1])
    return dealt


def deal_missing(
    deck: Sequence[ObjectiveCard],
    position: Json,
    players: Sequence[str],
    living: Sequence[int],
    fx: Effects,
) -> None:
    """From the cards that nobody holds. Nobody is told to destroy a player who is out."""
    seats = position["seats"]
    for seat in living:
        own = seats.setdefault(players[seat], {})
        cards = [
            card.objective(target).written(players)
            for card in cards_for(deck, len(players))
            for target in (living if card.kind == "destroy" else [None])
            if target != seat
        ]
        if cards and not own.get("objective"):
            held = {each.get("objective") for each in seats.values()}
            own["objective"] = fx.pick([card for card in cards if card not in held] or cards)


def objective_text(objective: Objective | None) -> Message:
    if objective is None:
        return msg("No objective")
    if objective.kind == "destroy":
        if objective.target is None:
            return msg("Destroy a named player")
        return msg("Destroy {who:player}", who=objective.target)
    if objective.kind == "continents":
        return _continents_text(list(objective.continents), objective.plus_any)
    if objective.min_armies > 1:
        return nmsg(
            "Hold {n} territory with at least {armies} armies",
            "Hold {n} territories with at least {armies} armies in each",
            objective.count,
            armies=objective.min_armies,
        )
    return nmsg("Hold {n} territory", "Hold {n} territories", objective.count)


def objective_goal(
    objective: Objective,
    board: Board,
    owner: Mapping[str, int | None],
    armies: Mapping[str, int],
    seat: int,
) -> Goal:
    """Progress counts territories. Further continents are those that lack the fewest."""
    text = objective_text(objective)
    if objective.kind == "destroy":
        left = sum(each == objective.target for each in owner.values())
        return Goal(text, nmsg("{n} territory left", "{n} territories left", left))
    lands = [place for place, each in owner.items() if each == seat]
    if objective.kind == "territories":
        return Goal.counted(text, objective.counted(lands, armies), objective.count)
    lacking = {region: len({*members} - {*lands}) for region, members in board.members.items()}
    others = sorted(lacking.keys() - {*objective.continents}, key=lambda r: (lacking[r], r))
    regions = [*objective.continents, *others[: objective.plus_any]]
    needed = sum(len(board.members[region]) for region in regions)
    return Goal.counted(text, needed - sum(lacking[region] for region in regions), needed)


def objective_face(objective: Objective | None) -> Card:
    is_war = objective is not None and objective.kind == "destroy"
    emblem: Emblem = "skull" if is_war else "target"
    return Card(objective_text(objective), emblem, "gold", noun=msg("Objective"))


def card_text(card: ObjectiveCard) -> Message:
    """The card's objective, with the tables that it is for."""
    goal, low, high = objective_text(card.objective()), card.min_players, card.max_players
    if low and high:
        return msg("{goal} ({low} to {high} players)", goal=goal, low=low, high=high)
    if low:
        return msg("{goal} ({low} or more players)", goal=goal, low=low)
    return msg("{goal} (up to {high} players)", goal=goal, high=high) if high else goal


def told_objective(data: Json | None) -> Message:
    """An objective as an event carries it."""
    return objective_text(Objective(**data) if data else None)


def _continents_text(named: list[str], further: int) -> Message:
    if not further:
        return msg("Hold {continents:region}", continents=named)
    if not named:
        return nmsg("Hold {n} continent", "Hold {n} continents", further)
    return nmsg(
        "Hold {continents:region}, plus {n} more continent",
        "Hold {continents:region}, plus {n} more continents",
        further,
        continents=named,
    )
