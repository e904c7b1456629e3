"""This edition's own keys of a position."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from app.engine import Json, Refused
from app.games.risk_lotr.board import GOOD
from app.games.risk_lotr.settings import LotrSettings
from app.games.risk_lotr.setup import SIDES_FOR
from app.games.risk_lotr.state import (
    ADVENTURE,
    EVERYWHERE,
    LEADER,
    LEADERS,
    Company,
    LotrState,
    Spell,
)
from app.i18n import msg
from app.kit.risk.actions import CARD
from app.kit.risk.position import Amount, Cards, LandKeys, Position, Reader, SeatKeys
from app.kit.risk.rules import Rules
from app.kit.risk.setup import ChoosingHouses
from app.kit.risk.state import HIDDEN, Pile


class LotrLand(LandKeys):
    leader: bool = False


class LotrSeat(SeatKeys):
    side: str | None = None
    adventure: Cards = []
    played: Cards = []
    reserves: Cards = []
    fallen: Annotated[int, Field(ge=0, le=LEADERS)] = 0
    quests: dict[str, Amount] = {}
    wishes: list[Json] = []
    unled: Annotated[list[str], Field(max_length=151)] = []


class LotrPosition(Position[LotrLand, LotrSeat]):
    ring: str | None = None
    events: Annotated[list[Spell], Field(max_length=100)] = []


LotrReader = Reader[LotrLand, LotrSeat]


def read(
    settings: LotrSettings, rules: Rules[LotrState], state: LotrState, reader: LotrReader
) -> None:
    position, path = reader.position, settings.board.path
    assert isinstance(position, LotrPosition)
    if position.ring:
        if (ring := reader.id("territory", position.ring)) not in path:
            raise Refused(msg("{id} is not on the Ring's path.", id=ring))
        state.ring = path.index(ring)
    for spell in position.events:
        reader.exact("territory", spell.places)
        if not settings.is_event(spell.card):
            raise _misplaced(spell.card)
        if spell.turns is None and settings.cards[spell.card].duration == "round":
            spell.turns = len(state.living())
    state.spells = position.events
    for seat, keys in reader.seats.items():
        if keys.side:
            state.seats[seat].house = reader.id("house", keys.side)
        rules.read(keys.wishes)
        state.companies[seat] = _company(settings, reader, keys)
    if state.phase != ChoosingHouses.name:
        _fill_sides(state)
    _read_leaders(state, reader)
    state.decks[ADVENTURE] = _deck(settings, state, reader)


def _misplaced(card: str) -> Refused:
    return Refused(msg("The card {id} cannot be where the position puts it.", id=card))


def _company(settings: LotrSettings, reader: LotrReader, keys: LotrSeat) -> Company:
    hand = reader.cards(CARD, keys.adventure)
    played, reserves = (
        [reader.id(CARD, c) for c in cards] for cards in (keys.played, keys.reserves)
    )
    for card in (*hand, *played, *reserves):
        if settings.is_event(card) or (card in reserves and card not in settings.missions):
            raise _misplaced(card)
    quests = {reader.id("territory", name): armies for name, armies in keys.quests.items()}
    unled = [name if name == EVERYWHERE else reader.id("territory", name) for name in keys.unled]
    return Company(hand, played, reserves, keys.fallen, quests, keys.wishes, unled)


def _fill_sides(state: LotrState) -> None:
    """Sides matter little after the deal, so a position may share them out as it likes."""
    free = list(SIDES_FOR.get(len(state.seats), ()))
    for player in state.seats:
        if player.house in free:
            free.remove(player.house)
    for player in state.seats:
        player.house = player.house or (free.pop(0) if free else GOOD)


def _read_leaders(state: LotrState, reader: LotrReader) -> None:
    for name, keys in reader.lands.items():
        if keys.leader:
            owner = state.lands[name].owner
            if owner is None or len(state.leaders(owner)) == LEADERS:
                raise Refused(msg("The leader in {id} needs an owner with at most two.", id=name))
            state.lands[name].add(LEADER, 1)


def _deck(settings: LotrSettings, state: LotrState, reader: LotrReader) -> Pile:
    """Only the cards that the position names or counts."""
    hands = [company.hand for company in state.companies]
    played = [company.played for company in state.companies]
    hidden = [(hand, at) for hand in hands for at, card in enumerate(hand) if card == HIDDEN]
    top, discards = (
        reader.cards(CARD, part.get(ADVENTURE, ()))
        for part in (reader.position.decks, reader.position.discards)
    )
    unnamed = [card for card in settings.box if not settings.is_event(card)]
    for card in (card for cards in (*hands, *played, top, discards) for card in cards):
        if card in unnamed:
            unnamed.remove(card)
    # Hands are filled first, since they can hold no event.
    for (hand, at), card in zip(hidden, reader.fx.shuffle(unnamed), strict=False):
        hand[at] = card
    if any(HIDDEN in hand for hand in hands):
        raise Refused(msg("The position holds more cards than the game has."))
    pile = reader.pile(ADVENTURE, CARD, settings.box, hands + played)
    return Pile(pile.cards[: len(top)], pile.discards)


def write(settings: LotrSettings, state: LotrState, players: Sequence[str], position: Json) -> None:
    position["ring"] = settings.board.path[state.ring]
    position["events"] = [spell.to_data() for spell in state.spells]
    position["decks"] = {ADVENTURE: list(state.decks[ADVENTURE].cards)}
    for name in state.lands:
        if state.has_leader(name):
            position["territories"][name]["leader"] = True
    for player, company in zip(players, state.companies, strict=True):
        keys, own = position["seats"][player], asdict(company)
        own |= {"adventure": own.pop("hand"), "side": keys.pop("house", None)}
        keys |= {key: value for key, value in own.items() if value}
