"""Why a step of a plan was skipped, told so that anybody can read it."""

from collections.abc import Collection, Mapping

from app.engine import Action, Json
from app.i18n import Message, msg, nmsg
from app.kit.risk.actions import Attack, Move, Play, Strike
from app.kit.risk.choices import left_to_place, no_border, not_yours, too_few
from app.kit.risk.state import State

Retold = Mapping[str, Message]
"""For the template of a refusal that speaks to its player, one that names `{seat:player}`."""

RETOLD: Retold = {
    not_yours("").template: msg("{seat:player} does not hold {place:territory}."),
    left_to_place(0).template: msg("Armies that {seat:player} has left to place: {n}."),
    "You already hold {place:territory}.": msg("{seat:player} already holds {place:territory}."),
    "Your armies have no way from {source:territory} to {target:territory}.": msg(
        "The land of {seat:player} does not join {source:territory} to {target:territory}."
    ),
    "You have no move left this turn.": msg("{seat:player} has no move left this turn."),
    "You do not hold the card {card:territory-card}.": msg(
        "{seat:player} does not hold the card {card:territory-card}."
    ),
    "You hold no set: three cards of one kind, or one of each.": msg("{seat:player} holds no set."),
    "You do not hold {card:card}.": msg("{seat:player} does not hold {card:card}."),
    "You have already played {card:card}.": msg("{seat:player} has already played {card:card}."),
}


def retell(reason: Message, seat: int, more: Retold) -> Message:
    told = more.get(reason.template) or RETOLD.get(reason.template)
    return Message(told.template, {**reason.params, "seat": seat}) if told else reason


def true_cause(state: State, order: Action, reason: Message, aimed_at: Collection[str]) -> Message:
    """What lies behind a refusal, from public facts. `aimed_at` are the plan's targets so far."""
    turn, lands = state.now, state.lands
    if isinstance(order, Strike) and any(each.target == order.target for each in turn.conquests):
        return msg(
            "{seat:player} has already taken {place:territory}.", seat=turn.seat, place=order.target
        )
    if reason.template == not_yours("").template:
        values = {"seat": turn.seat, "place": (place := reason.params["place"])}
        if place in aimed_at:
            return msg("{seat:player} did not take {place:territory}.", **values)
        if (owner := lands[place].owner) is not None:
            return msg(
                "{place:territory} is held by {owner:player}, not by {seat:player}.",
                owner=owner,
                **values,
            )
    if isinstance(order, Strike | Move) and reason == too_few(order.source):
        values = {"seat": turn.seat, "place": order.source}
        armies = lands[order.source].armies
        if isinstance(order, Attack) and armies > 1:
            return msg(
                "{seat:player} has {armies} armies in {place:territory}, and chose to stop at {n}.",
                armies=armies,
                n=order.until,
                **values,
            )
        return nmsg(
            "{seat:player} has only {n} army in {place:territory}, and it must stay.",
            "{seat:player} has {n} armies in {place:territory}, and they must stay.",
            armies,
            **values,
        )
    if isinstance(order, Strike) and reason == no_border(order.source, order.target):
        return msg("{reason} No card has opened the way.", reason=reason)
    return reason


def name_of(order: Action) -> Message:
    if isinstance(order, Strike | Move):
        route = {"source": order.source, "target": order.target}
        return msg("{order}, {source:territory} → {target:territory}", order=order.title, **route)
    return order.title


def full_name_of(order: Action) -> Message:
    """With the territory or card that tells it from the plan's other steps of its kind."""
    if isinstance(order, Play):
        return Message("{order}, {card:card}", {"order": order.title, "card": order.card})
    if place := getattr(order, "territory", None):
        return Message("{order}, {place:territory}", {"order": order.title, "place": place})
    return name_of(order)


def skipped(order: Action, reason: Message) -> Json:
    return {"order": name_of(order).to_data(), "reason": reason.to_data()}


def skipped_lines(data: Json, more: Retold) -> list[Message]:
    """Strict plans store their reasons as they were said to the player."""
    return [
        msg(
            "Skipped: {order} ({seat:player}). {reason}",
            order=step["order"],
            seat=data["seat"],
            reason=retell(Message(**step["reason"]), data["seat"], more),
        )
        for step in data["steps"]
    ]
