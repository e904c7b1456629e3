"""Attacks, waiting hazards and modifiers as a position's keys, and back."""

from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import Any

from app.engine import Json, Refused
from app.games.fellowship.base_rules import assigning, attacks
from app.games.fellowship.base_values import modifiers
from app.games.fellowship.base_values.combat_words import BY_TEXT
from app.games.fellowship.cards import face
from app.games.fellowship.position.schema import AttackKeys, ModifierKeys, Position, QueuedKeys
from app.games.fellowship.sides import hazard_player
from app.games.fellowship.state import (
    Modifier,
    PendingAttack,
    Queued,
    Seat,
    Stance,
    State,
    View,
)
from app.i18n import msg

_HAZARD_STEPS = ("hazards", "hand-on", "defence")


def unsound(key: str) -> Refused:
    return Refused(msg("{key}: this does not fit the rest of the position.", key=key))


def read_combat(
    state: State, keys: Position, seat_of: Callable[[str], int], card_of: Callable[[str], str]
) -> None:
    def modifier(each: ModifierKeys) -> Modifier:
        values = each.model_dump(exclude={"seat", "card"})
        return Modifier(
            seat_of(each.seat), source=card_of(each.card) if each.card else "", **values
        )

    def queued(each: QueuedKeys) -> Queued:
        declared = tuple(map(modifier, each.modifiers))
        targets = tuple(each.targets)
        return Queued(card_of(each.card), each.host, each.key, targets, each.later, declared)

    state.modifiers = [modifier(each) for each in keys.modifiers]
    modifiers.forget(state)
    if len(state.modifiers) != len(keys.modifiers):
        raise unsound("modifiers")
    for name, own in keys.seats.items():
        seat = state.seats[seat_of(name)]
        seat.queue = [queued(each) for each in own.queue]
        seat.wanted = [card_of(each) for each in own.wanted]
        seat.habits = list(dict.fromkeys(own.habits))
        if (seat.queue or seat.wanted) and not (state.encounter and state.step in _HAZARD_STEPS):
            raise unsound("queue")
    if state.encounter and keys.encounter:
        watcher = keys.encounter.watcher
        state.encounter.watcher = None if watcher is None else seat_of(watcher)
        state.encounter.handed_on = keys.encounter.handed_on
        if state.encounter.watcher == state.active:
            raise unsound("watcher")
    state.attacks = [_attack(state, each, seat_of, card_of) for each in keys.attacks]
    if state.attacks and not (state.base_rules and state.step in _HAZARD_STEPS):
        raise unsound("attacks")
    if state.step == "defence" and not state.attacks:
        raise unsound("attacks")


def _attack(
    state: State, keys: AttackKeys, seat_of: Callable[[str], int], card_of: Callable[[str], str]
) -> PendingAttack:
    company = state.company(keys.company)
    creature = next((each.card for each in state.pieces if each.id == keys.piece), "")
    card = card_of(keys.card) if keys.card else creature
    site = keys.site or (company and company.site)
    if not site or bool(card) != bool(keys.piece) or (company and company.owner != state.active):
        raise unsound("attacks")
    if not card and keys.number >= len(state.site_stats(site, state.active).attacks):
        raise unsound("attacks")
    by = hazard_player(state.active) if keys.by is None else seat_of(keys.by)
    attack = PendingAttack(keys.company, by, site, card, keys.piece, number=keys.number)
    attack.key = (keys.key or BY_TEXT) if card else ""
    attack.targets, attack.spared = tuple(keys.targets), tuple(keys.spared)
    attack.plan = tuple(Stance(s.piece, s.untapped, tuple(s.supporters), s.ring) for s in keys.plan)
    return attack


def _plain(values: Json) -> Json:
    """With lists for tuples, and without what is empty, which is each key's default."""
    return {
        key: list(value) if isinstance(value, tuple) else value
        for key, value in values.items()
        if value or (key == "maximum" and value == 0)
    }


def _modifier_keys(modifier: Modifier, players: Sequence[str]) -> Json:
    changed = {"seat": players[modifier.seat], "card": modifier.source, "source": None}
    return _plain(asdict(modifier) | changed)


def seat_keys(seat: Seat, players: Sequence[str]) -> Json:
    queue = [
        _plain(asdict(each) | {"modifiers": [_modifier_keys(m, players) for m in each.modifiers]})
        for each in seat.queue
    ]
    return {"queue": queue}


def table_keys(view: View, players: Sequence[str]) -> Json:
    def attack_keys(attack: PendingAttack) -> Json:
        plan = [_plain(asdict(each)) for each in attack.plan]
        return _plain(asdict(attack) | {"by": players[attack.by], "plan": plan})

    return _plain(
        {
            "attacks": [attack_keys(each) for each in view.attacks],
            "modifiers": [_modifier_keys(each, players) for each in view.modifiers],
        }
    )


def result_keys(view: View, players: Sequence[str]) -> Json:
    if not view.base_rules:
        return {}
    found: dict[str, Any] | None = None
    if attack := attacks.current(view):
        profile = attacks.profile(view, attack)
        found = {
            "creature": attack.piece,
            "company": attack.company,
            "key": attack.key,
            "strikes": profile.strikes.total,
            "prowess": profile.prowess.total,
            "body": profile.body and profile.body.total,
            "detainment": profile.is_detainment,
            "facing": [each.piece.id for each in assigning.strikes_of(view)],
        }
    declared = [
        _modifier_keys(each, players) | {"card": each.source and face(each.source).id}
        for each in view.modifiers
    ]
    return {"attack": found, "modifiers": declared}
