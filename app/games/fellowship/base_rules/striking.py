"""Fighting an attack: each strike, then its body roll, and what becomes of the creature."""

from fractions import Fraction

from app.engine import Effects, Json
from app.games.fellowship import pieces
from app.games.fellowship.base_rules import attacks, corruption, wounds
from app.games.fellowship.base_rules.assigning import Strike, strikes_of
from app.games.fellowship.base_rules.attacks import Profile
from app.games.fellowship.base_values import modifiers, values
from app.games.fellowship.base_values.values import Sum
from app.games.fellowship.cards import has
from app.games.fellowship.dice import chance_above
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.sides import MINION
from app.games.fellowship.state import PendingAttack, Table

STAYING_UNTAPPED, VANISHING = -3, -2


def prowess_in(table: Table, strike: Strike) -> Sum:
    """What the fighter adds to the roll."""
    piece = strike.piece
    value = values.prowess(table, piece, attacks.printed(table, table.attacks[0]).races)
    if piece.tapped:
        value = value.plus(-2, "wounded") if piece.wounded else value.plus(-1, "tapped")
    value = value.plus(STAYING_UNTAPPED * strike.untapped, "untapped")
    return value.plus(-strike.excess, "excess").plus(len(strike.supporters), "support")


def chance(table: Table, strike: Strike) -> Fraction:
    """That the fighter wins or ties, and so comes to no harm."""
    needed = attacks.profile(table, table.attacks[0]).prowess.total
    added = prowess_in(table, strike).total
    return chance_above(needed - added - 1)


def announce(table: Table, fx: Effects) -> None:
    attack = table.attacks[0]
    fx.emit("attack", who=attack.by, target=table.active, **described(table, attack))


def described(table: Table, attack: PendingAttack) -> Json:
    profile = attacks.profile(table, attack)
    return {
        "card": attack.card,
        "site": attack.site,
        "company": attack.company,
        "key": attack.key,
        "strikes": profile.strikes.to_data(),
        "each": profile.each,
        "prowess": profile.prowess.to_data(),
        "body": profile.body and profile.body.to_data(),
        "is_detainment": profile.is_detainment,
    }


def fight(table: Table, fx: Effects) -> None:
    """Plays the first attack to its end."""
    cited = {each.source for each in table.modifiers}
    if attack := attacks.current(table):
        profile, strikes = attacks.profile(table, attack), strikes_of(table)
        if profile.is_cancelled:
            fx.emit("attack-cancelled", who=table.active)
        else:
            fx.emit("fight", who=table.active, **described(table, attack))
        results = [_strike(table, attack, each, fx) for each in strikes]
        if attack.piece:
            is_beaten = bool(results) and all(results) and not profile.is_detainment
            _settle_creature(table, attack, is_beaten, fx)
    del table.attacks[:1]
    modifiers.end_attack(table)
    _discard_spent(table, cited - {each.source for each in table.modifiers}, fx)


def _discard_spent(table: Table, cards: set[str], fx: Effects) -> None:
    """A short-event left on the table would be cited again in place of a copy in hand."""
    for piece in [p for p in table.pieces if p.card in cards and p.owner == table.active]:
        if has(piece.card, "short") and not piece.on:
            pieces.leave_play(table, piece, table.active, "discard", fx)


def _strike(table: Table, attack: PendingAttack, strike: Strike, fx: Effects) -> bool:
    """Whether it is defeated."""
    piece, profile = strike.piece, attacks.profile(table, attack)
    if piece not in table.pieces:  # An ally goes with its slain bearer.
        return False
    if _is_cancelled(table, strike, profile, fx):
        return False
    supporters = tuple(each for each in strike.supporters if each in table.pieces)
    added = prowess_in(table, Strike(piece, strike.excess, strike.untapped, supporters))
    dice, needed = [fx.roll(), fx.roll()], profile.prowess.total
    total = sum(dice) + added.total
    loss = "detained" if profile.is_detainment else "wounded"
    outcome = "won" if total > needed else "tied" if total == needed else loss
    fx.emit(
        "strike",
        who=table.active,
        card=piece.card,
        dice=dice,
        terms=added.to_data(),
        total=total,
        needs=needed,
        outcome=outcome,
        supporters=[each.card for each in supporters],
    )
    modifiers.spend(table, piece, "prowess")
    modifiers.spend(table, None, "prowess")
    for each in supporters:
        each.tapped = True
    piece.tapped |= not strike.untapped or total < needed
    if outcome == "wounded":
        wounds.wound(table, piece, profile.races, fx)
    return outcome == "won" and _beats_body(table, attack, profile, fx)


def _is_cancelled(table: Table, strike: Strike, profile: Profile, fx: Effects) -> bool:
    piece = strike.piece
    if values.modifiers_on(table, piece, "cancel", profile.races):
        modifiers.spend(table, piece, "cancel")
        fx.emit("strike-cancelled", who=table.active, card=piece.card)
        return True
    if strike.ring:
        fx.emit("vanished", who=table.active, card=piece.card)
        corruption.check(table, piece, fx, VANISHING, source=ONE_RING)
    return strike.ring


def _beats_body(table: Table, attack: PendingAttack, profile: Profile, fx: Effects) -> bool:
    if profile.body is None or profile.is_detainment:
        return True
    dice, body = [fx.roll(), fx.roll()], profile.body.total
    fx.emit("attack-body", who=table.active, dice=dice, total=sum(dice), needs=body)
    modifiers.spend(table, None, "body")
    return sum(dice) > body


def _settle_creature(table: Table, attack: PendingAttack, is_beaten: bool, fx: Effects) -> None:
    creature, stats = table.piece(attack.piece or ""), table.stats(attack.card)
    if not is_beaten:
        pieces.leave_play(table, creature, attack.by, "discard", fx)
    elif stats.starred == (table.active == MINION):
        fx.emit("killed", who=table.active, card=attack.card, n=stats.points)
        pieces.leave_play(table, creature, table.active, "stored", fx)
    else:
        fx.emit("killed", who=table.active, card=attack.card, n=0)
        pieces.leave_play(table, creature, attack.by, "eliminated", fx)
