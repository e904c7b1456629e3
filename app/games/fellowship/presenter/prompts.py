"""Whose step it is, and what they can do."""

from app.games.fellowship import ring, tally
from app.games.fellowship.base_rules import plans, playing
from app.games.fellowship.base_rules.company_actions import Equip, Influence
from app.games.fellowship.names import STEPS
from app.games.fellowship.presenter import combat
from app.games.fellowship.sides import HERO, SIDE_NAMES
from app.games.fellowship.state import View
from app.games.fellowship.table_actions import Play
from app.i18n import Message, msg

_DUTIES = {
    "setup": msg(
        "Hand in your deck list on the site, or end the step to play with our placeholder decks."
    ),
    "organization": msg("Organize your companies and play cards, then end the step."),
    "long-event": msg("Play or discard long-events, then end the step."),
    "movement": msg("Choose a company, and move it or have it stay."),
    "site": msg("Enter your sites and play cards there, then end the step."),
    "council": msg("Make your last corruption checks and set your points, then end the step."),
}


def prompt(view: View) -> Message:
    if view.step == "over":
        return msg("The game is over.")
    awaited = view.awaited if view.asked is None else [view.asked]
    if view.seat is not None and view.seat in awaited:
        return _duty(view, view.seat)
    if view.step == "piles" and view.seat == HERO and _may_plan(view):
        return msg("While the Minion places hazards, choose your move in secret, and save a wait.")
    step = STEPS[view.step if view.asked is None else "response"]
    who = [msg("{who:player} ({side})", who=seat, side=SIDE_NAMES[seat]) for seat in awaited]
    return msg("{step}: waiting for {who}.", step=step, who=who)


def play_notes(view: View, order: Play) -> list[Message]:
    """Outside the site phase such a card is laid down by hand, which "play" does not say."""
    if not view.base_rules or view.seat is None or view.acts(view.seat, "site"):
        return []
    if not any(order.card in playing.held(view, view.seat, kind) for kind in (Equip, Influence)):
        return []
    return [msg("Items, allies and factions are played in your site phase.")]


def _may_plan(view: View) -> bool:
    return plans.is_open(view, HERO) and not plans.for_ring(view)


def _ruled_duty(view: View) -> Message | None:
    if view.step == "organization" and not ring.must_show(view):
        return msg("Organize and play characters. Then move a company, or have it stay.")
    if view.step == "organization" and plans.for_ring(view):
        return msg(
            "Show regions, with the one that you move to. Or end the step, and the fewest are shown"
            " for you. The numbers of regions open to you: {numbers}.",
            numbers=ring.numbers_open(view),
        )
    if view.step == "organization":
        return msg("Organize and play characters. Then choose the Ring company's move, in secret.")
    if view.step == "council":
        return msg(
            "Make the corruption checks that you want help with. Ending the step rolls the rest."
        )
    return None


def _duty(view: View, seat: int) -> Message:
    if view.asked is not None:
        return msg("You are asked to respond. Play what you wish, then end the step.")
    if in_combat := combat.duty(view, seat):
        return in_combat
    if view.base_rules and (duty := _ruled_duty(view)):
        return duty
    if view.step == "organization" and ring.must_show(view):
        return msg(
            "Organize and play cards, then show regions for the Ring company. The numbers of"
            " regions open to you: {numbers}.",
            numbers=ring.numbers_open(view),
        )
    if view.step == "piles" and not view.shown[view.piling].piled:
        return msg(
            "Place up to {n} of the hazards that you drew under {region:territory}.",
            n=ring.PLACED,
            region=view.shown[view.piling].region,
        )
    if view.encounter and view.step != "adjust":
        return msg(
            "Play hazards against {who:player}, then end the step. Left of the limit: {n}.",
            who=view.active,
            n=max(0, view.encounter.limit - view.encounter.used),
        )
    if view.step not in _DUTIES and len(view.hand(seat)) == tally.hand_size(view, seat):
        return msg("Your hand is the right size. Settle what was played, then end the step.")
    return _DUTIES.get(view.step) or msg(
        "Settle what was played, discard or draw from {held} cards to {n}, then end the step.",
        held=len(view.hand(seat)),
        n=tally.hand_size(view, seat),
    )
