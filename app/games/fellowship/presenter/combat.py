"""The attack being fought, the waiting hazards and the modifiers, as panels and prompts."""

from collections.abc import Iterator

from app.engine import Panel
from app.games.fellowship import tally
from app.games.fellowship.base_rules import attacks, hazard_queue, striking
from app.games.fellowship.base_rules.assigning import Strike, strikes_of
from app.games.fellowship.base_rules.combat_actions import Modify
from app.games.fellowship.base_values import modifiers
from app.games.fellowship.base_values.combat_words import KEYS, STATS
from app.games.fellowship.names import Names, joined
from app.games.fellowship.presenter import combat_report
from app.games.fellowship.state import View
from app.i18n import Message, Text, msg


def panels(view: View, names: Names) -> Iterator[Panel]:
    if attack := attacks.current(view):
        data = striking.described(view, attack)
        lines: list[Text] = [combat_report.opening(data, names)]
        lines += combat_report.numbers(data, names)
        if attacks.profile(view, attack).is_cancelled:
            lines.append(msg("The attack is cancelled."))
        lines += [strike_text(view, each, names) for each in strikes_of(view)]
        yield Panel(msg("The attack"), lines)
    yield Panel(msg("Waiting hazards"), list(_waiting(view, names)), private=True)
    declared = (modifiers.described(view, each) for each in view.modifiers)
    yield Panel(msg("Modifiers"), [combat_report.modifier_text(each, names) for each in declared])


def strike_text(view: View, strike: Strike, names: Names) -> Message:
    card = names.label(strike.piece.card)
    if strike.ring:
        return msg("{card} will put on the Ring, and make a corruption check at −2.", card=card)
    return msg(
        "{card} faces a strike with {prowess}. Chance of no harm: {n} in 100.",
        card=card,
        prowess=combat_report.worked(striking.prowess_in(view, strike), names),
        n=round(100 * striking.chance(view, strike)),
    )


def _waiting(view: View, names: Names) -> Iterator[Text]:
    for each in (hazard for seat in view.seats for hazard in seat.queue):
        declared = (modifiers.described(view, modifier) for modifier in each.modifiers)
        notes = [combat_report.modifier_text(data, names) for data in declared]
        yield joined(
            [names.label(each.card), *([KEYS[each.key]] if each.key else []), *notes], " — "
        )


def modifier_notes(view: View, order: Modify) -> list[Message]:
    """The form's first target is the attack, which a defender easily takes for their own side."""
    if order.target or order.everyone or view.seat != view.active:
        return []
    if STATS[order.stat][0] not in ("prowess", "body", "strikes") or (order.amount or 0) <= 0:
        return []
    return [msg("This strengthens the attack on you. To help a character, make it the target.")]


def duty(view: View, seat: int) -> Message | None:
    if view.step == "defence":
        return msg(
            "You are attacked. Fight with the plan shown, or first change it and play cards."
        )
    if not (view.base_rules and view.step in ("hazards", "hand-on")):
        return None
    parts = [
        msg(
            "Play hazards against {who:player}, then end the step. Left of the limit: {n}.",
            who=view.active,
            n=hazard_queue.room(view, seat),
        )
    ]
    if not hazard_queue.room(view, seat):
        parts = [msg("The hazard limit is used up. End the step.")]
    if view.step == "hand-on" and hazard_queue.is_behind(view, seat):
        parts.append(msg("Yours wait for the attack, and are played only if the limit allows."))
    if tally.excess(view, seat) > 0 and view.encounter and seat in view.encounter.players:
        parts.append(
            msg(
                "Your hand is then cut to {n}, newest first, unless you discard now.",
                n=tally.hand_size(view, seat),
            )
        )
    return joined(parts, " ")
