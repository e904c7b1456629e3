"""The attack being fought, with the defender's plan on the fighters' cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from app.engine import Card, CardOrder
from app.engine.card_table import Area, Stack
from app.games.fellowship.base_rules import attacks, striking
from app.games.fellowship.base_rules.assigning import Strike, strikes_of
from app.games.fellowship.base_rules.combat_actions import Avert, Face, Replan, Spare, Watch
from app.games.fellowship.names import Names, joined
from app.games.fellowship.presenter import combat, combat_report, faces, in_play, journey
from app.games.fellowship.state import PendingAttack, Piece, View
from app.i18n import Text, msg


def area(view: View, names: Names, attack: PendingAttack) -> Area:
    data, strikes = striking.described(view, attack), strikes_of(view)
    lead = [joined([combat_report.opening(data, names), *combat_report.numbers(data, names)], " ")]
    lines: list[Text] = []
    if attacks.profile(view, attack).is_cancelled:
        lead.append(msg("The attack is cancelled."))
    if view.acts(view.active, "defence") and view.seat == view.active:
        has_choice = not all(each.tapped for each in attacks.fighters(view, attack.company))
        lines.append(
            msg("Tap a character to change the plan.")
            if has_choice
            else msg("Nobody is untapped, so the attacker gives out the strikes.")
        )
    struck = [each.piece for each in strikes]
    others = [each for each in attacks.fighters(view, attack.company) if each not in struck]
    return Area(
        msg("The attack"),
        [
            Stack(_attacker(view, names, attack)),
            *(_fighter(view, names, each, strikes) for each in (*struck, *others)),
        ],
        lines,
        [CardOrder(Replan, at_once=True), CardOrder(Watch, at_once=True)],
        lead=lead,
        is_urgent=True,
    )


def _attacker(view: View, names: Names, attack: PendingAttack) -> Card:
    profile = attacks.profile(view, attack)
    if attack.piece:
        card = in_play.card_of(view, names, view.piece(attack.piece))
    else:
        site = journey.site_card(view, names, attack.site, view.active)
        card = replace(site, emblem="swords", colour="red", stance="ready", status=None)
    now = {
        "strikes": profile.strikes.total,
        "prowess": profile.prowess.total,
        "body": profile.body.total if profile.body else None,
    }
    foot = faces.attack_foot(attacks.printed(view, attack).model_copy(update=now))
    return replace(card, corners=(card.corners[0], foot))


def _fighter(view: View, names: Names, piece: Piece, strikes: Sequence[Strike]) -> Stack:
    stack = in_play.stack_of(view, names, piece)
    card = replace(stack.card, orders=[*_choices(names, piece, strikes), *stack.card.orders])
    if strike := next((each for each in strikes if each.piece is piece), None):
        chance = round(100 * striking.chance(view, strike))
        status = msg("Strike: {n}% safe", n=chance)
        if strike.ring:
            status = msg("Puts on the Ring")
        elif strike.untapped:
            status = msg("Strike at −3: {n}% safe", n=chance)
        notes = [*card.notes, combat.strike_text(view, strike, names)]
        card = replace(card, status=status, notes=notes)
    elif helped := next((each for each in strikes if piece in each.supporters), None):
        card = replace(card, status=msg("Supports {card}", card=names.label(helped.piece.card)))
    return Stack(card, stack.borne)


def _facing(strike: Strike, **changes: Any) -> CardOrder:
    """The order that changes one thing in how a strike is faced."""
    stance = {"untapped": strike.untapped, "supporters": [p.id for p in strike.supporters]}
    given = {name: value for name, value in (stance | changes).items() if value}
    return CardOrder(Face, "piece", strike.piece.id, given=given, at_once=True)


def _choices(names: Names, piece: Piece, strikes: Sequence[Strike]) -> Iterator[CardOrder]:
    own = next((each for each in strikes if each.piece is piece), None)
    strike = own or Strike(piece)
    yield CardOrder(Avert, "piece", piece.id, at_once=True, weight="urged")
    if not own or own.untapped or own.ring:
        yield replace(_facing(strike, untapped=False), label=msg("Face a strike"))
    if not strike.untapped:
        yield replace(_facing(strike, untapped=True), label=msg("Stay untapped (−3)"))
    if not strike.ring:
        yield replace(_facing(strike, ring=True), label=msg("Cancel the strike with the Ring"))
    for other in strikes:
        if other is not own and piece not in other.supporters and not other.ring:
            helpers = [each.id for each in (*other.supporters, piece)]
            label = msg("Support {card} (+1)", card=names.label(other.piece.card))
            yield replace(_facing(other, supporters=helpers), label=label)
    if own or any(piece in each.supporters for each in strikes):
        yield CardOrder(Spare, "pieces", piece.id, at_once=True)
