"""A state from a position. Our placeholder cards stand in for those that it leaves out."""

from collections.abc import Sequence
from itertools import cycle

from app.engine import PLAYER, Effects, Json, Refused, validated, with_players
from app.games.fellowship import dealing, pieces, placeholder_decks, placeholders, tally
from app.games.fellowship.cards import HIDDEN, KINDS, card_of, face, slug
from app.games.fellowship.decks.library import Library
from app.games.fellowship.plot import PRECIOUS, PRECIOUS_CARD, PRECIOUS_HOME
from app.games.fellowship.position.combat import read_combat, unsound
from app.games.fellowship.position.schema import CARD_LISTS, Keys, PieceKeys, Position, SeatKeys
from app.games.fellowship.settings import FellowshipSettings
from app.games.fellowship.sides import FALLEN, HERO, MINION, SIDES, hazard_player, third_player
from app.games.fellowship.state import (
    Company,
    Encounter,
    PlannedMove,
    Seat,
    Shown,
    State,
    TurnNotes,
    owner_of,
)
from app.i18n import msg


def read_position(
    data: Json, players: Sequence[str], settings: FellowshipSettings, fx: Effects
) -> State:
    keys = validated(Position, data)
    _name_own_cards(keys, settings.library)
    reader = _Reader(keys, players, dealing.bare_table(settings))
    reader.read_piles()
    reader.read_table(settings)
    reader.read_step()
    read_combat(reader.state, keys, reader.seat, lambda card: _hazards([card])[0])
    if keys.decks.shuffle:
        dealing.shuffle_decks(reader.state, fx)
    return reader.state


def _name_own_cards(keys: object, library: Library) -> None:
    """Puts the cards that the settings define in place of their bare names."""
    if isinstance(keys, Keys):
        for name, value in keys:
            if value and (name == "card" or name in CARD_LISTS):
                own = [
                    library.own_card(c) or c for c in ([value] if name == "card" else value or [])
                ]
                setattr(keys, name, own[0] if name == "card" else value and own)
            else:
                _name_own_cards(value, library)
    elif isinstance(keys, list | dict):
        for each in keys.values() if isinstance(keys, dict) else keys:
            _name_own_cards(each, library)


def _cards(given: Sequence[str], kind: str, stand_ins: Sequence[str]) -> list[str]:
    spare = cycle(stand_ins)
    return [next(spare) if card == HIDDEN else _card(card, kind) for card in given]


def _card(text: str, kind: str) -> str:
    """A card that does not say what it is takes the kind of its place."""
    if "{" not in text and slug(text) in placeholders.PLACEHOLDERS:
        return slug(text)
    card = face(text)
    return text if card.tags & set(KINDS) else card_of(card.name, card.tags | {kind}, card.ref)


def _hazards(given: Sequence[str], side: int = MINION) -> list[str]:
    return _cards(given, "hazard", placeholder_decks.hazard_deck(side))


class _Reader:
    def __init__(self, keys: Position, players: Sequence[str], state: State) -> None:
        self.keys, self.players, self.state = keys, list(players), state
        self.seats = {self.seat(name): each for name, each in keys.seats.items()}
        self.is_dealt = keys.step != "setup"

    def seat(self, name: str) -> int:
        if name in self.players:
            return self.players.index(name)
        players = with_players({}, self.players)[PLAYER]
        if not (found := players.named(name)):
            raise Refused(msg("“{text}” is not a known {noun}.", text=name, noun=players.noun))
        return int(found[0])

    def read_piles(self) -> None:
        decks, state = self.keys.decks, self.state
        state.seats = [self._seat(seat, self.seats.get(seat) or SeatKeys()) for seat in SIDES]
        for piles, sides, deck, discards in (
            (state.hazards[0], (HERO, FALLEN), decks.shared, decks.shared_discard),
            (state.hazards[1], (MINION,), decks.minion, decks.minion_discard),
        ):
            usual = [card for side in sides for card in placeholder_decks.hazard_deck(side)]
            piles["hazards"] = _cards(
                usual * self.is_dealt if deck is None else deck, "hazard", usual
            )
            piles["hazard-discard"] = _hazards(discards)
        state.row, state.drawn = _hazards(self.keys.row), _hazards(self.keys.drawn)
        for each in self.keys.shown:
            stake = _cards(
                each.stake, "resource", placeholder_decks.resource_deck(HERO, state.base_rules)
            )
            state.shown.append(Shown(each.region, stake, _hazards(each.hazards), each.piled))

    def _seat(self, side: int, keys: SeatKeys) -> Seat:
        usual = placeholder_decks.resource_deck(side, self.state.base_rules)
        defaults = {"hand": [HIDDEN] * keys.hand_count, "deck": usual} if self.is_dealt else {}
        seat = Seat(
            sites=sorted(set(keys.sites)),
            tapped_sites=sorted(set(keys.tapped_sites)),
            points={str(source): n for source, n in keys.points.items()},
            hand_bonus=keys.hand_bonus,
            least_influence=keys.least_influence,
            forfeit=keys.forfeit,
            contested=_cards(keys.contested, "resource", usual),
            swaps=keys.swaps,
            searching=keys.searching,
            passes={str(step): n for step, n in keys.passes.items()},
        )
        for name in seat.piles:
            given = getattr(keys, name)
            cards = defaults.get(name, []) if given is None else given
            seat.piles[name] = _cards(cards, "resource", usual)
        return seat

    def read_table(self, settings: FellowshipSettings) -> None:
        state = self.state
        if self.keys.companies is None and self.is_dealt:
            for seat in SIDES:
                dealing.form_company(state, seat, settings.site(seat), [])
        for name, keys in (self.keys.companies or {}).items():
            values = keys.model_dump(exclude={"members", "visited", "entered"})
            values |= {"visited": tuple(keys.visited), "entered": tuple(keys.entered)}
            state.companies.append(Company(name, owner_of(name), **values))
            for member in keys.members:
                self._piece(member, owner_of(name), None if member.on else name)
        for seat, own in sorted(self.seats.items()):
            for each in own.in_play:
                self._piece(each, seat, each.company)
        for each in self.keys.pieces:
            self._piece(each, None if each.owner is None else self.seat(each.owner), each.company)
        self._check_pieces()
        pieces.drop_empty_companies(state)

    def _piece(self, keys: PieceKeys, owner: int | None, company: str | None) -> None:
        if owner is None and slug(face(keys.card).name) != PRECIOUS:
            raise unsound(keys.card)
        card = _cards([keys.card], "character" if company else "resource", ["informer"])[0]
        piece = pieces.enter_play(
            self.state, PRECIOUS_CARD if owner is None else card, owner, keys.hidden
        )
        piece.id, piece.company, piece.on = keys.id or piece.id, company, keys.on
        piece.site = keys.site or (PRECIOUS_HOME if keys.hidden or owner is None else None)
        piece.tapped, piece.wounded = keys.tapped or keys.wounded, keys.wounded
        piece.corruption, piece.follows, piece.since = keys.corruption, keys.follows, keys.since

    def _check_pieces(self) -> None:
        seen, hosts = set(), set(pieces.hosts(self.state))
        for piece in self.state.pieces:
            company = self.state.company(piece.company or "")
            if (
                piece.id in seen
                or sum(map(bool, (piece.company, piece.on, piece.site))) > 1
                or (piece.on and piece.on not in hosts)
                or (piece.company and (company is None or company.owner != piece.owner))
                or (piece.hidden and piece.owner is None)
                or (piece.follows and piece.follows not in self._leaders(piece.company))
            ):
                raise unsound(piece.id)
            seen.add(piece.id)

    def _leaders(self, company: str | None) -> list[str]:
        return [each.id for each in self.state.members(company or "") if not each.follows]

    def _read_turn(self) -> None:
        keys = self.keys
        moves = [PlannedMove(m.company, m.site, tuple(m.via), m.is_starter) for m in keys.planned]
        self.state.turn = TurnNotes(moves, **keys.this_turn.model_dump())

    def read_step(self) -> None:
        keys, state = self.keys, self.state
        state.round, state.step, state.tick = keys.round, keys.step, keys.tick
        state.active = HERO if keys.active is None else self.seat(keys.active)
        state.asked = None if keys.asked is None else self.seat(keys.asked)
        state.numbers_used, state.piling = sorted(set(keys.numbers_used)), keys.piling
        state.moria_visited, state.has_drawn = keys.moria_visited, keys.has_drawn
        is_moving = keys.step in ("hazards", "hand-on", "adjust")
        if (keys.encounter is not None) != is_moving and keys.step != "defence":
            raise unsound("encounter")
        if given := keys.encounter:
            usual = [state.active, hazard_player(state.active)]
            state.encounter = Encounter(
                given.company,
                tally.hazard_limit(state, given.company) if given.limit is None else given.limit,
                given.used,
                list(given.path),
                list(dict.fromkeys(map(self.seat, given.players))) if given.players else usual,
                _hazards(given.turned_up),
                terrain=given.terrain,
                precious=given.precious,
            )
        self._read_turn()
        self._check_ring()
        self._await()

    def _check_ring(self) -> None:
        state = self.state
        is_out = state.step in ("setup", "organization", "site", "end", "council", "over")
        is_out |= state.step == "defence" and not state.encounter
        if state.shown and (is_out or state.active != HERO):
            raise unsound("shown")
        piled = [each.piled for each in state.shown]
        if state.step == "piles":
            if state.piling >= len(piled) or not all(piled[: state.piling]):
                raise unsound("piling")
            if any(piled[state.piling + 1 :]) or (state.drawn and piled[state.piling]):
                raise unsound("piling")
        elif state.drawn:
            raise unsound("drawn")

    def _await(self) -> None:
        state, given = self.state, self.keys.awaited
        usual = {
            "setup": list(SIDES),
            "piles": [MINION],
            "hazards": [hazard_player(state.active)],
            "hand-on": [third_player(state.active)],
            "adjust": sorted(state.encounter.players) if state.encounter else [],
            "council": list(SIDES),
            "over": [],
        }.get(state.step, [state.active])
        state.awaited = usual if given is None else sorted(set(map(self.seat, given)))
        allowed = SIDES if state.step == "end" else usual
        if bool(state.awaited) != bool(usual) or not set(state.awaited) <= set(allowed):
            raise unsound("awaited")
        if state.step in ("setup", "over") and state.asked is not None:
            raise unsound("asked")
        if state.step == "setup" and (state.pieces or state.active != HERO):
            raise unsound("step")
