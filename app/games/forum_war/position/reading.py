"""A state from a position, or a refusal that names the fault."""

from collections.abc import Container, Sequence

from app.engine import PLAYER, Effects, Json, Lexicon, Refused, validated, with_players
from app.games.forum_war import alliances
from app.games.forum_war.actions import Counter, IfAttacked, IfAttacking, Standing
from app.games.forum_war.position.keys import BattleKeys, PositionKeys, SeatKeys, StandingKeys
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Battle, Intel, Secrets, State
from app.i18n import msg
from app.kit.board import identify
from app.kit.objectives import Objective, read_objective


def read_position(
    rules: WarSettings, lexicon: Lexicon, position: Json, players: Sequence[str], fx: Effects
) -> State:
    keys = validated(PositionKeys, position)
    state = _Reader(rules, with_players(lexicon, players), players).state(keys)
    alliances.end_void_alliances(state, fx)
    return state


class _Reader:
    def __init__(self, rules: WarSettings, lexicon: Lexicon, players: Sequence[str]) -> None:
        self.rules = rules
        self.lexicon = lexicon
        self.players = players

    def state(self, keys: PositionKeys) -> State:
        seats = range(len(self.players))
        state = State(
            phase=keys.phase,
            turn=keys.turn,
            order=list(dict.fromkeys([*map(self._seat, keys.order), *seats])),
            owner=dict.fromkeys(self.rules.board.borders),
            armies=dict.fromkeys(self.rules.board.borders, self.rules.neutral_armies),
            capitals=[],
            first_capitals=[None for _ in seats],
            winners=sorted(set(map(self._seat, keys.winners))),
            seats=[Secrets() for _ in seats],
            event_deck=[self._card(name, self.rules.event_card) for name in keys.decks.event],
        )
        self._lay_out(state, keys)
        state.out = [seat for seat in seats if seat not in state.owner.values()]
        if not state.living():
            raise Refused(msg("Nobody holds a territory in this position."))
        for name, seat_keys in keys.seats.items():
            self._seat_up(state, self._seat(name), seat_keys)
        state.unpaid.sort()
        if keys.battles and keys.phase != "night":
            raise Refused(msg("Only a position at Night has battles."))
        state.battles = [self._battle(state, each) for each in keys.battles]
        return state

    def _lay_out(self, state: State, keys: PositionKeys) -> None:
        seen = set()
        for name, given in keys.territories.items():
            place = self._place(name)
            if place in seen:
                raise Refused(msg("The territory {id} is listed twice.", id=place))
            seen.add(place)
            owner = state.owner[place] = self._seat(given.owner) if given.owner else None
            if given.armies is not None:
                state.armies[place] = given.armies
            elif owner is not None:
                state.armies[place] = self.rules.starting_armies
            if given.blockaded:
                state.blockaded.append(place)
            if given.capital:
                state.capitals.append(place)
                if owner is not None and state.first_capitals[owner] is None:
                    state.first_capitals[owner] = place
        state.capitals.sort()
        state.blockaded.sort()

    def _seat_up(self, state: State, seat: int, keys: SeatKeys) -> None:
        if keys.first_capital is not None:
            first = keys.first_capital
            state.first_capitals[seat] = self._place(first) if first else None
        if keys.unpaid:
            state.unpaid.append(seat)
        for ally in map(self._seat, keys.allies):
            if ally == seat:
                raise Refused(msg("{name} cannot be their own ally.", name=self.players[seat]))
            if seat not in state.out and ally not in state.out:
                _unite(state, seat, ally)
        state.seats[seat] = secrets = self._secrets(keys)
        target = secrets.objective.target if secrets.objective else None
        if target == seat:
            raise Refused(msg("{name} cannot be their own target.", name=self.players[seat]))
        if seat in state.out:
            secrets.cards = []
        elif target in state.out and not state.winners:
            secrets.objective = self.rules.fallback

    def _secrets(self, keys: SeatKeys) -> Secrets:
        counters = [
            Counter(
                card=self._card(each.card, self.rules.event_card),
                player=self._seat(each.player) if each.player else None,
            )
            for each in keys.counters
        ]
        intel = [
            Intel(
                self._seat(each.player),
                each.turn,
                self._objective(each.objective),
                tuple(self._hand(each.cards)),
            )
            for each in keys.spied
        ]
        standing = [self._standing(each) for each in keys.night_orders]
        objective, hand = self._objective(keys.objective), self._hand(keys.cards)
        held = sorted({self._card(name, self.rules.event_card) for name in keys.held})
        return Secrets(objective, keys.war_points, hand, counters, standing, intel, held)

    def _standing(self, keys: StandingKeys) -> Standing:
        kind = IfAttacked if keys.when == "attacked" else IfAttacking
        place = self._place(keys.territory) if keys.territory else None
        return kind(territory=place, card=self._card(keys.card, self.rules.combat_card))

    def _objective(self, text: str | None) -> Objective | None:
        if not text:
            return None
        objective = read_objective(
            text, lambda name: identify(self.lexicon["region"], name), self._seat
        )
        if objective.kind == "destroy" or not (fault := objective.fault(self.rules.board)):
            return objective
        raise Refused(fault)

    def _battle(self, state: State, keys: BattleKeys) -> Battle:
        source, target = self._place(keys.source), self._place(keys.target)
        attacker, defender = state.owner[source], state.owner[target]
        if attacker is None or target not in self.rules.board.borders[source]:
            raise Refused(msg("No attack can go from {id} to {other}.", id=source, other=target))
        return Battle(attacker, defender, source, target, keys.armies)

    def _hand(self, names: Sequence[str]) -> list[str]:
        known = {*self.rules.combat_card, *self.rules.event_card}
        return sorted(self._card(name, known) for name in names)

    def _card(self, name: str, allowed: Container[str]) -> str:
        card: str = identify(self.lexicon["card"], name)
        if card not in allowed:
            raise Refused(msg("The card {id} does not belong there.", id=card))
        return card

    def _place(self, name: str) -> str:
        return str(identify(self.lexicon["territory"], name))

    def _seat(self, name: str) -> int:
        if name in self.players:
            return self.players.index(name)
        return int(identify(self.lexicon[PLAYER], name))


def _unite(state: State, seat: int, ally: int) -> None:
    """One side's word is enough, and the allies of an ally are allies."""
    members = {seat, ally, *state.allies(seat), *state.allies(ally)}
    apart = [each for each in state.alliances if members.isdisjoint(each)]
    state.alliances = sorted([*apart, sorted(members)])
