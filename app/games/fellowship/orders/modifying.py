"""Declaring a modifier from a card's text, and ending one."""

from dataclasses import replace
from typing import cast

from app.engine import Between, Effects, Offer, OneOf
from app.games.fellowship import pieces
from app.games.fellowship.base_rules.combat_actions import Modify, Revoke
from app.games.fellowship.base_rules.hazard_queue import sources
from app.games.fellowship.base_values import modifiers
from app.games.fellowship.base_values.combat_words import (
    DURATIONS,
    RACES,
    STAT_NAMES,
    STATS,
    WITHOUT_AMOUNT,
)
from app.games.fellowship.cards import face, has, is_hazard, kinds, pull
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.state import ATTACK, Duration, Modifier, State
from app.i18n import Message, msg

MOST_CHANGE, MOST_IN_FORCE = 20, 100
_ONLY_OF_ATTACKS = ("strikes", "detainment", "no-detainment")
_OF_FIGHTS = ("prowess", "body", "body-check", "cancel")
_WITH_MAXIMUM = ("prowess", "body", "direct-influence")
_FOR_ONE_ROLL = ("check", "influence", "allow")


def _in_play(state: State) -> list[str]:
    return [each.card for each in state.pieces if not each.hidden]


def _playable(state: State, seat: int) -> list[str]:
    """The cards that a modifier plays from the hand by itself. Others have orders of their own."""
    others = ("character", "item", "ally", "faction")
    return [
        card
        for card in state.hand(seat)
        if (not is_hazard(card) or has(card, "dual")) and not any(has(card, t) for t in others)
    ]


def _citable(state: State, seat: int, stat: str) -> list[str]:
    if stat == "allow":
        return [*_in_play(state), *(card for source in sources(state, seat) for card in source)]
    queued = [each.card for each in state.seats[seat].queue]
    return [*queued, *_in_play(state), *_playable(state, seat)]


def _not_citable(card: str) -> Message:
    return msg("Play {card:source-card} first, then add its modifier.", card=card)


def _not_a_target(piece: str) -> Message:
    return msg("That modifier does not apply to {piece:piece}.", piece=piece)


@offers(Modify)
def _offer_modify(state: State, seat: int) -> Offered:
    if not state.base_rules:
        return None
    waiting = sum(len(each.modifiers) for each in state.seats[seat].queue)
    if waiting + sum(each.seat == seat for each in state.modifiers) >= MOST_IN_FORCE:
        return msg("End one of your modifiers first.")
    shown = [each for each in state.pieces if not each.hidden]
    creatures = [each.piece for each in state.attacks if each.piece]
    beings = [p.id for p in shown if p.company or p.site or has(p.card, "ally")]

    def amount(stat: str) -> Between | None:
        return None if STATS[stat][0] in WITHOUT_AMOUNT else Between(-MOST_CHANGE, MOST_CHANGE)

    def target(stat: str) -> OneOf:
        name = STATS[stat][0]
        if name in _ONLY_OF_ATTACKS:
            return OneOf([None, *creatures], _not_a_target)
        if name in _OF_FIGHTS:
            return OneOf([None, *creatures, *beings], _not_a_target)
        if name == "allow":
            return OneOf([None, *beings], _not_a_target)
        return OneOf([each.id for each in shown] if name == "points" else beings, _not_a_target)

    def source(stat: str) -> OneOf:
        return OneOf([None, *kinds(_citable(state, seat, STATS[stat][0]))], _not_citable)

    def most(stat: str) -> Between | None:
        return Between(0, 30, optional=True) if STATS[stat][0] in _WITH_MAXIMUM else None

    def race(stat: str) -> OneOf | None:
        is_opposed = STATS[stat][0] in (*_ONLY_OF_ATTACKS, *_OF_FIGHTS, "direct-influence")
        return OneOf([None, *RACES]) if is_opposed else None

    def everyone(stat: str) -> OneOf | None:
        return None if STATS[stat][0] in (*_ONLY_OF_ATTACKS, "points") else OneOf([False, True])

    return Offer(
        Modify,
        stat=OneOf(list(STATS)),
        amount=amount,
        target=target,
        source=source,
        lasts=OneOf([None, *DURATIONS]),
        most=most,
        race=race,
        everyone=everyone,
    )


def _target_of(state: State, seat: int, order: Modify, stat: str) -> str:
    if order.target is None and order.everyone:
        moving = [each.company for each in (*state.attacks, state.encounter) if each]
        return next(iter([*moving, *(each.id for each in state.companies_of(seat))]), "")
    if order.target is None:
        return "" if stat == "allow" else ATTACK
    if stat != "points" and any(each.piece == order.target for each in state.attacks):
        return ATTACK
    piece = state.piece(order.target)
    company = state.piece(piece.on).company if piece.on else piece.company
    return company if order.everyone and company else piece.id


def _usual_duration(state: State, seat: int, stat: str, target: str, source: str) -> Duration:
    if stat in _FOR_ONE_ROLL:
        return "roll"
    is_fight = stat in _OF_FIGHTS and bool(state.attacks or state.seats[seat].queue)
    if target == ATTACK or is_fight:
        return "attack"
    return "turn" if stat in _OF_FIGHTS or has(source, "short") else "in-play"


@does(Modify)
def _modify(state: State, seat: int, order: Modify, fx: Effects) -> None:
    stat, queue = STATS[order.stat][0], state.seats[seat].queue
    source = next((c for c in _citable(state, seat, stat) if face(c).id == order.source), "")
    is_queued = any(each.card == source for each in queue)
    if stat != "allow" and source and not is_queued and source not in _in_play(state):
        played = pieces.enter_play(state, pull(state.hand(seat), face(source).id), seat)
        fx.emit("played", who=seat, card=played.card)
    target = _target_of(state, seat, order, stat)
    duration = _usual_duration(state, seat, stat, target, source)
    if order.lasts:
        duration = cast(Duration, DURATIONS[order.lasts][0])
    if duration == "in-play" and stat == "allow" and source not in ("", *_in_play(state)):
        duration = "turn"
    modifier = Modifier(
        seat, target, stat, order.amount or 0, source, order.most, order.race or "", duration
    )
    if queue and stat != "allow" and (is_queued or (target == ATTACK and order.target is None)):
        queue[-1] = replace(queue[-1], modifiers=(*queue[-1].modifiers, modifier))
        fx.emit("modifier-queued", to=[seat], who=seat, card=queue[-1].card)
    else:
        modifiers.declare(state, modifier, fx)


def _source_id(modifier: Modifier) -> str | None:
    return face(modifier.source).id if modifier.source else None


@offers(Revoke)
def _offer_revoke(state: State, seat: int) -> Offered:
    """Anyone may end one, as anyone may handle a face-up hazard, and the log names them."""
    if not state.modifiers:
        return None
    none = msg("No such modifier is in force.")

    def source(stat: str) -> OneOf:
        found = (_source_id(m) for m in state.modifiers if STAT_NAMES[m.stat] == stat)
        return OneOf(list(dict.fromkeys(found)), lambda _: none)

    stats = dict.fromkeys(STAT_NAMES[each.stat] for each in state.modifiers)
    return Offer(Revoke, stat=OneOf(list(stats), lambda _: none), source=source)


@does(Revoke)
def _revoke(state: State, seat: int, order: Revoke, fx: Effects) -> None:
    """The newest that fits."""
    at = max(
        at
        for at, each in enumerate(state.modifiers)
        if (STAT_NAMES[each.stat], _source_id(each)) == (order.stat, order.source)
    )
    data = modifiers.described(state, state.modifiers.pop(at))
    data["who"] = seat
    fx.emit("revoked", **data)
