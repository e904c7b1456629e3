"""Who faces which strike: the defender's plan and the attacker's ranking, filled by defaults."""

from collections import Counter
from dataclasses import dataclass
from itertools import cycle, islice

from app.games.fellowship.base_rules import attacks
from app.games.fellowship.base_rules.attacks import Profile
from app.games.fellowship.base_values import values
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.state import PendingAttack, Piece, Stance, Table


@dataclass(frozen=True, slots=True)
class Strike:
    piece: Piece
    excess: int = 0
    untapped: bool = False
    supporters: tuple[Piece, ...] = ()
    ring: bool = False


def bears_ring(table: Table, piece: Piece) -> bool:
    return any(each.card == ONE_RING for each in values.borne(table, piece))


def can_vanish(table: Table, piece: Piece, profile: Profile) -> bool:
    return bears_ring(table, piece) and not {"undead", "nazgul"}.intersection(profile.races)


def strikes_of(table: Table) -> list[Strike]:
    """Those of the attack being fought, in the order of rolling."""
    attack = attacks.current(table)
    if attack is None or (profile := attacks.profile(table, attack)).is_cancelled:
        return []
    everyone = attacks.fighters(table, attack.company)
    struck, excess = _assigned(table, attack, profile, everyone)
    stances = {each.piece: each for each in attack.plan}
    struck.sort(key=lambda p: list(stances).index(p.id) if p.id in stances else len(stances))
    free = {p.id: p for p in everyone if not p.tapped and p not in struck}
    strikes = []
    for piece in struck:
        stance = stances.get(piece.id) or Stance(piece.id)
        supporters = tuple(free.pop(each) for each in stance.supporters if each in free)
        ring = stance.ring and can_vanish(table, piece, profile)
        untapped = stance.untapped and not piece.tapped
        strikes.append(Strike(piece, excess[piece.id], untapped, supporters, ring))
    return strikes


def _assigned(
    table: Table, attack: PendingAttack, profile: Profile, everyone: list[Piece]
) -> tuple[list[Piece], Counter[str]]:
    if profile.each:
        return [p for p in everyone if p.wounded or profile.each != "wounded"], Counter()
    count = max(0, profile.strikes.total)
    prowess = {p.id: values.prowess(table, p, profile.races).total for p in everyone}
    chosen = [] if profile.attacker_chooses else _volunteers(table, attack, everyone, prowess)
    named = [p for each in attack.targets for p in everyone if p.id == each]
    weakest = sorted(everyone, key=lambda p: prowess[p.id])
    struck = list({p.id: p for p in (*chosen, *named, *weakest)}.values())[:count]
    burdened = islice(cycle(named or weakest[:1]), count - len(struck))
    return struck, Counter(p.id for p in burdened)


def _volunteers(
    table: Table, attack: PendingAttack, everyone: list[Piece], prowess: dict[str, int]
) -> list[Piece]:
    """The defender's choices, then the other untapped by highest prowess, the bearer last."""
    planned = [each.piece for each in attack.plan]
    kept = {*attack.spared, *(each for stance in attack.plan for each in stance.supporters)}
    untapped = [p for p in everyone if not p.tapped]
    others = [p for p in untapped if p.id not in planned and p.id not in kept]
    others.sort(key=lambda p: (bears_ring(table, p), -prowess[p.id]))
    return [p for each in planned for p in untapped if p.id == each] + others
