"""The part of a position that the editions share. Each subclasses the models for its own keys."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import Annotated, Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field

from app.engine import PLAYER, Effects, Json, Lexicon, Refused, Vocabulary
from app.engine.actions import Shape, fields_of
from app.i18n import msg
from app.kit.board import identify
from app.kit.risk.actions import TERRITORY_CARD, Attack
from app.kit.risk.choices import MOST_ARMIES
from app.kit.risk.rules import Rules
from app.kit.risk.setup import NEUTRAL_ARMIES
from app.kit.risk.state import (
    DAY,
    HIDDEN,
    NIGHT,
    OVER,
    TURN,
    Armed,
    Conquest,
    Invasion,
    Land,
    Pile,
    S,
    Stage,
    State,
    Turn,
)

Amount = Annotated[int, Field(ge=0, le=MOST_ARMIES)]
Cards = Annotated[list[str], Field(max_length=500)]


class Keys(BaseModel):
    model_config = ConfigDict(extra="forbid")


class LandKeys(Keys):
    owner: str | None = None
    armies: Annotated[int, Field(ge=0, le=1_000_000)] | None = None
    """Above what an edit may set, because play can pass that."""


class SeatKeys(Keys):
    house: str | None = None
    out: bool = False
    """Accepted so that a result can be pasted back. The map decides it."""
    cards: Cards = []
    spare: Amount = 0
    attacks: list[tuple[str, str]] = []
    plan: list[Json] | None = None
    waiting: list[Json] = []
    armed: list[Armed] = []


L = TypeVar("L", bound=LandKeys)
P = TypeVar("P", bound=SeatKeys)


class Position(Keys, Generic[L, P]):
    territories: dict[str, L] = {}
    seats: dict[str, P] = {}
    decks: dict[str, Cards] = {}
    discards: dict[str, Cards] = {}
    phase: str | None = None
    round: Annotated[int, Field(ge=1, le=100_000)] = 1
    order: list[str] = []
    turn: Turn | None = None
    sets: Amount = 0
    winners: list[str] = []


class Reader(Generic[L, P]):
    """A position with its names turned into ids."""

    def __init__(self, position: Position[L, P], lexicon: Lexicon, fx: Effects) -> None:
        self.position, self.lexicon, self.fx = position, lexicon, fx
        self.lands: dict[str, L] = {
            self.id("territory", name): keys for name, keys in position.territories.items()
        }
        self.seats: dict[int, P] = {
            self.id(PLAYER, name): keys for name, keys in position.seats.items()
        }

    def id(self, kind: str, text: Any) -> Any:
        return identify(self.lexicon[kind], text)

    def cards(self, kind: str, names: Iterable[str]) -> list[str]:
        return [name if name == HIDDEN else self.id(kind, name) for name in names]

    def exact(self, kind: str, ids: Iterable[Any]) -> None:
        """Refuses anything but ids, in the parts of a position that only the game writes."""
        for each in ids:
            if each is not None and each not in self.lexicon[kind].names:
                raise unknown(each, self.lexicon[kind])

    def pile(self, deck: str, kind: str, box: Sequence[str], hands: Sequence[list[str]]) -> Pile:
        """What is left of a box of cards, under those that the position puts on top.

        Each hidden card in `hands` is replaced, in place, by one drawn at random.
        """
        top = self.cards(kind, self.position.decks.get(deck, ()))
        discards = self.cards(kind, self.position.discards.get(deck, ()))
        places, rest = [*hands, top, discards], list(box)
        for card in (card for place in places for card in place if card != HIDDEN):
            if card not in rest:
                raise Refused(msg("The card {id} is named more often than it exists.", id=card))
            rest.remove(card)
        rest = self.fx.shuffle(rest)
        for place in places:
            if place.count(HIDDEN) > len(rest):
                raise Refused(msg("The position holds more cards than the game has."))
            place[:] = [rest.pop() if card == HIDDEN else card for card in place]
        return Pile(top + rest, discards)


def unknown(text: Any, vocabulary: Vocabulary) -> Refused:
    return Refused(msg("“{text}” is not a known {noun}.", text=text, noun=vocabulary.noun))


def read_common(rules: Rules[S], state: S, reader: Reader[Any, Any], first_phase: str) -> None:
    """Everything but the decks and the turn."""
    position = reader.position
    state.phase = position.phase or first_phase
    if state.phase not in (*rules.openings, DAY, NIGHT, TURN, OVER):
        raise unknown(state.phase, Vocabulary(msg("phase"), ()))
    state.round, state.sets = position.round, position.sets
    state.order = [reader.id(PLAYER, name) for name in position.order] or state.order
    if sorted(state.order) != list(range(len(state.seats))):
        raise Refused(msg("The order of play must name every player once."))
    state.winners = sorted({reader.id(PLAYER, name) for name in position.winners})
    if state.winners:
        state.phase = OVER
    for name in state.lands:
        state.lands[name] = _land(reader, name, state.phase in rules.openings)
    for seat in reader.seats:
        _read_seat(rules, state, reader, seat)
    if state.phase != next(iter(rules.openings), None):
        for seat, player in enumerate(state.seats):
            player.out = not state.held(seat)
    if not state.living():
        raise Refused(msg("No player holds a territory."))


def _land(reader: Reader[Any, Any], name: str, in_setup: bool) -> Land:
    keys = reader.lands.get(name) or LandKeys()
    owner = None if keys.owner is None else reader.id(PLAYER, keys.owner)
    if keys.armies is None:
        return Land(owner, NEUTRAL_ARMIES if owner is None else 1)
    if keys.armies == 0 and not (in_setup and owner is None):
        raise Refused(msg("{id} needs at least one army.", id=name))
    return Land(owner, keys.armies)


def _read_seat(rules: Rules[S], state: S, reader: Reader[Any, Any], seat: int) -> None:
    keys, player = reader.seats[seat], state.seats[seat]
    player.house = None if keys.house is None else reader.id("house", keys.house)
    player.cards = reader.cards(TERRITORY_CARD, keys.cards)
    player.spare, player.attacks, player.armed = keys.spare, keys.attacks, keys.armed
    player.waiting = keys.waiting
    # Somebody who sees only the published attacks plays them out as they stand.
    published = [Attack(source=a, target=b).to_data() for a, b in keys.attacks]
    player.plan = published if keys.plan is None else keys.plan
    for order in rules.read(player.plan + player.waiting):
        for name, spec in fields_of(type(order)).items():
            if spec.slot.kind and spec.shape is Shape.NAME:
                reader.exact(spec.slot.kind, [getattr(order, name)])
    reader.exact("territory", (name for route in keys.attacks for name in route))
    for armed in keys.armed:
        reader.exact("territory", (armed.source, armed.place))
        reader.exact(PLAYER, [armed.against])


def read_turn(rules: Rules[S], state: S, reader: Reader[Any, Any]) -> None:
    if state.phase != TURN:
        return
    turn = reader.position.turn or Turn(state.living()[0])
    reader.exact(PLAYER, [turn.seat, *(each.loser for each in turn.conquests)])
    if state.seats[turn.seat].out:
        turn = Turn(state.living()[0])
    if turn.stage is Stage.WAITING:
        state.turn = rules.new_turn(state, turn.seat)
        return
    reader.exact("region", turn.bound)
    reader.exact("territory", [turn.rest])
    fought: list[Conquest | Invasion | None] = [*turn.conquests, turn.invasion]
    for route in filter(None, fought):
        reader.exact("territory", (route.source, route.target))
    ends = [end for last in turn.conquests[-1:] for end in (last.source, last.target)]
    turn.occupying &= {state.lands[end].owner for end in ends} == {turn.seat}
    state.turn = turn


def fill_houses(state: State, houses: Sequence[str]) -> None:
    """Gives the first free House or side to each seat that has none."""
    free = list(houses)
    for player in state.seats:
        if player.house in free:
            free.remove(player.house)
        elif player.house:
            raise Refused(msg("{id} cannot be given to so many players.", id=player.house))
    for player in state.seats:
        if not player.house and not free:
            raise Refused(msg("This board has too few Houses for so many players."))
        player.house = player.house or free.pop(0)


def write_common(state: State, players: Sequence[str]) -> Json:
    position: Json = {
        "phase": state.phase,
        "round": state.round,
        "order": [players[seat] for seat in state.order],
        "sets": state.sets,
        "winners": [players[seat] for seat in state.winners],
        "territories": {
            name: plain(
                {
                    "owner": None if land.owner is None else players[land.owner],
                    "armies": land.armies,
                }
            )
            for name, land in sorted(state.lands.items())
        },
        "seats": {
            players[seat]: {key: plain(value) for key, value in asdict(player).items() if value}
            for seat, player in enumerate(state.seats)
        },
        "discards": {deck: list(pile.discards) for deck, pile in sorted(state.decks.items())},
    }
    if turn := state.turn:
        is_waiting = turn.stage is Stage.WAITING
        position["turn"] = {"seat": turn.seat} if is_waiting else plain(asdict(turn))
    return position


def plain(value: Any) -> Any:
    """As TOML can hold it: no None, tuple or enumeration."""
    if isinstance(value, dict):
        return {key: plain(item) for key, item in value.items() if item is not None}
    if isinstance(value, list | tuple):
        return [plain(item) for item in value]
    return int(value) if isinstance(value, Stage) else value
