"""Dominion's keys in a position."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from app.engine import PLAYER, Json, Refused
from app.games.risk_got.board import FORTIFICATION, KNIGHT, SIEGE, GotBoard
from app.games.risk_got.dominion.settings import DominionSettings
from app.games.risk_got.dominion.setup import objectives_for
from app.games.risk_got.dominion.state import MAESTER, OBJECTIVE, Court, DominionState, Drawn
from app.i18n import msg
from app.kit.risk.actions import CARD, TERRITORY_CARD
from app.kit.risk.position import Amount, Cards, Keys, LandKeys, Position, Reader, SeatKeys
from app.kit.risk.state import HIDDEN, TERRITORY, Land

Few = Annotated[int, Field(ge=0, le=99)]
_KINDS = {TERRITORY: TERRITORY_CARD, MAESTER: CARD, OBJECTIVE: OBJECTIVE}


class RealmKeys(LandKeys):
    knights: Few = 0
    siege: Few = 0
    fortified: bool = False


class HostageKeys(Keys):
    captor: str
    ransom: Amount


class CourtKeys(SeatKeys):
    gold: Annotated[int, Field(ge=0, le=100_000_000)] = 0
    points: Amount = 0
    objectives: Cards = []
    maester: Cards = []
    characters: Cards | None = None
    used: Cards = []
    hostages: dict[str, HostageKeys] = {}
    doubles: bool = False
    levies: Cards = []
    drawn: list[Drawn] = []


class DominionPosition(Position[RealmKeys, CourtKeys]):
    spent: Cards = []


DominionReader = Reader[RealmKeys, CourtKeys]


def unit_keys(land: Land) -> Json:
    units = land.units
    return {
        "knights": units.get(KNIGHT, 0),
        "siege": units.get(SIEGE, 0),
        "fortified": FORTIFICATION in units,
    }


def read_courts(settings: DominionSettings, state: DominionState, reader: DominionReader) -> None:
    for name, land in reader.lands.items():
        units = {KNIGHT: land.knights, SIEGE: land.siege, FORTIFICATION: int(land.fortified)}
        state.lands[name].units = {kind: count for kind, count in units.items() if count}
    for seat, player in enumerate(state.seats):
        keys = reader.seats.get(seat) or CourtKeys()
        state.courts[seat] = _court(settings.characters_of(player.house), keys, reader)
        reader.exact(CARD, (armed.card for armed in player.armed))


def _court(characters: list[str], keys: CourtKeys, reader: DominionReader) -> Court:
    def own(names: Sequence[str]) -> list[str]:
        found = list(dict.fromkeys(reader.id(CARD, name) for name in names))
        for name in found:
            if name not in characters:
                raise Refused(msg("{id} is not a character of that House.", id=name))
        return found

    for drawn in keys.drawn:
        if drawn.deck not in _KINDS or not drawn.kept:
            raise Refused(msg("A choice among drawn cards needs a deck and a kept card."))
        reader.exact(_KINDS[drawn.deck], (c for c in drawn.kept + drawn.others if c != HIDDEN))
    return Court(
        keys.gold,
        keys.points,
        characters if keys.characters is None else own(keys.characters),
        own(keys.used),
        {
            own([name])[0]: (reader.id(PLAYER, held.captor), held.ransom)
            for name, held in keys.hostages.items()
        },
        keys.doubles,
        reader.cards(CARD, keys.maester),
        reader.cards(OBJECTIVE, keys.objectives),
        reader.cards(TERRITORY_CARD, keys.levies),
        keys.drawn,
    )


def read_decks(
    settings: DominionSettings, board: GotBoard, state: DominionState, reader: DominionReader
) -> None:
    assert isinstance(reader.position, DominionPosition)
    state.spent = reader.cards(CARD, reader.position.spent)
    boxes = {
        TERRITORY: (list(board.realms), [court.levies for court in state.courts]),
        MAESTER: (settings.maester_deck, [state.spent]),
        OBJECTIVE: (objectives_for(settings, board), []),
    }
    for deck, (box, aside) in boxes.items():
        hands = [state.hand(seat, deck) for seat in range(len(state.seats))]
        seen = [each.others for court in state.courts for each in court.drawn if each.deck == deck]
        state.decks[deck] = reader.pile(deck, _KINDS[deck], box, [*hands, *seen, *aside])
    for seat, court in enumerate(state.courts):
        for drawn in court.drawn:
            if HIDDEN in drawn.kept:
                drawn.kept = state.hand(seat, drawn.deck)[-len(drawn.kept) :]


def write_courts(state: DominionState, players: Sequence[str], position: Json) -> None:
    position["spent"] = list(state.spent)
    for name, land in state.lands.items():
        position["territories"][name] |= {key: n for key, n in unit_keys(land).items() if n}
    for seat, court in enumerate(state.courts):
        keys = position["seats"][players[seat]]
        keys |= {key: value for key, value in asdict(court).items() if value}
        keys |= {"gold": court.gold, "points": court.points}
        if state.seats[seat].house:
            keys["characters"] = list(court.characters)
        if court.hostages:
            keys["hostages"] = {
                name: {"captor": players[captor], "ransom": ransom}
                for name, (captor, ransom) in court.hostages.items()
            }
