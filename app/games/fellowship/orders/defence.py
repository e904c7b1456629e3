"""The defender's plan, and the fight."""

from dataclasses import replace

from app.engine import Effects, Offer, OneOf, SomeOf
from app.games.fellowship import flow
from app.games.fellowship.base_rules import assigning, attacks
from app.games.fellowship.base_rules.combat_actions import Avert, Face, Fight, Replan, Spare
from app.games.fellowship.orders import automatic
from app.games.fellowship.rulebook import Offered, does, offers
from app.games.fellowship.state import ATTACK, Modifier, PendingAttack, Stance, State
from app.i18n import Message, msg

_EITHER = OneOf([False, True])


def _to_plan(state: State, seat: int) -> PendingAttack | None:
    attack = attacks.current(state) if state.acts(seat, "defence") else None
    return attack if attack and not attacks.profile(state, attack).is_cancelled else None


def not_fighting(piece: str) -> Message:
    return msg("{piece:piece} is not in the company under attack.", piece=piece)


@offers(Fight)
def _offer_fight(state: State, seat: int) -> Offered:
    return Offer(Fight) if state.acts(seat, "defence") else None


@does(Fight)
def _fight(state: State, seat: int, order: Fight, fx: Effects) -> None:
    flow.finish(state, seat, fx)


@offers(Face)
def _offer_face(state: State, seat: int) -> Offered:
    if (attack := _to_plan(state, seat)) is None:
        return None
    profile, everyone = attacks.profile(state, attack), attacks.fighters(state, attack.company)

    def struck(stance: Stance) -> set[str]:
        trial = replace(state, attacks=[_with(attack, stance)])
        return {each.piece.id for each in assigning.strikes_of(trial)}

    def why(piece: str) -> Message:
        if all(each.id != piece for each in everyone):
            return not_fighting(piece)
        if profile.attacker_chooses:
            return msg("The attacker chooses, and gives {piece:piece} no strike.", piece=piece)
        return msg("Only an untapped character can choose to face a strike.")

    def untapped(piece: str) -> OneOf | None:
        return None if state.piece(piece).tapped else _EITHER

    def supporters(piece: str) -> SomeOf | None:
        others = [each.id for each in everyone if each.id != piece and not each.tapped]
        free = [each for each in others if each not in struck(Stance(piece, supporters=(each,)))]
        most = len(everyone) - len(struck(Stance(piece)))
        return SomeOf(free, 0, most, _cannot_support) if others else None

    def ring(piece: str) -> OneOf | None:
        return _EITHER if assigning.can_vanish(state, state.piece(piece), profile) else None

    able = OneOf([each.id for each in everyone if each.id in struck(Stance(each.id))], why)
    return Offer(Face, piece=able, untapped=untapped, supporters=supporters, ring=ring)


def _cannot_support(piece: str) -> Message:
    return msg("A supporter is an untapped companion who faces no strike.")


def _with(attack: PendingAttack, stance: Stance) -> PendingAttack:
    """The newest line overrules the earlier ones about the same characters."""
    named = {stance.piece, *stance.supporters}
    plan = [
        stance
        if each.piece == stance.piece
        else replace(each, supporters=tuple(s for s in each.supporters if s not in named))
        for each in attack.plan
        if each.piece not in stance.supporters
    ]
    spared = tuple(each for each in attack.spared if each != stance.piece)
    return replace(attack, plan=tuple(plan if stance in plan else [*plan, stance]), spared=spared)


@does(Face)
def _face(state: State, seat: int, order: Face, fx: Effects) -> None:
    stance = Stance(order.piece, order.untapped, tuple(order.supporters), order.ring)
    state.attacks[0] = _with(state.attacks[0], stance)
    fx.emit("planned", to=[seat], who=seat, card=state.piece(order.piece).card)


@offers(Spare)
def _offer_spare(state: State, seat: int) -> Offered:
    if (attack := _to_plan(state, seat)) is None:
        return None
    profile, everyone = attacks.profile(state, attack), attacks.fighters(state, attack.company)
    if profile.each or profile.attacker_chooses or profile.strikes.total >= len(everyone):
        return msg("You cannot keep anyone out of this attack.")

    def why(piece: str) -> Message:
        if all(each.id != piece for each in everyone):
            return not_fighting(piece)
        return msg("Only the attacker gives strikes to tapped characters.")

    return Offer(Spare, pieces=SomeOf([each.id for each in everyone if not each.tapped], why=why))


@does(Spare)
def _spare(state: State, seat: int, order: Spare, fx: Effects) -> None:
    attack = state.attacks[0]
    attack.spared = tuple(dict.fromkeys([*attack.spared, *order.pieces]))
    attack.plan = tuple(each for each in attack.plan if each.piece not in order.pieces)
    fx.emit("spared", to=[seat], who=seat, cards=[state.piece(p).card for p in order.pieces])


@offers(Replan)
def _offer_replan(state: State, seat: int) -> Offered:
    attack = _to_plan(state, seat)
    return Offer(Replan) if attack and (attack.plan or attack.spared) else None


@does(Replan)
def _replan(state: State, seat: int, order: Replan, fx: Effects) -> None:
    state.attacks[0].plan = state.attacks[0].spared = ()
    fx.emit("replanned", to=[seat], who=seat)


@offers(Avert)
def _offer_avert(state: State, seat: int) -> Offered:
    if (attack := _to_plan(state, seat)) is None:
        return None
    why = msg("Only an untapped character at their home site can cancel its automatic attack.")
    return Offer(
        Avert, piece=OneOf([p.id for p in automatic.at_home(state, attack)], lambda _: why)
    )


@does(Avert)
def _avert(state: State, seat: int, order: Avert, fx: Effects) -> None:
    piece = state.piece(order.piece)
    piece.tapped = True
    state.modifiers.append(Modifier(seat, ATTACK, "cancel", source=piece.card, duration="attack"))
    fx.emit("averted", who=seat, card=piece.card)
