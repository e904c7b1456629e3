"""The events of attacks and modifiers as sentences, each with its sum."""

from collections.abc import Callable, Mapping
from typing import Any

from app.games.fellowship.base_values.combat_words import (
    BY_TEXT,
    DURATIONS,
    KEYS,
    RACES,
    STAT_NAMES,
    STATS,
    WITHOUT_AMOUNT,
)
from app.games.fellowship.base_values.values import Sum, Term
from app.games.fellowship.names import Names, company_label, joined
from app.games.fellowship.state import ATTACK
from app.i18n import N_, Message, Text, msg, nmsg

Data = Mapping[str, Any]
SENTENCES = {
    "queued": N_("{card} waits, hidden, until the attack before it is fought."),
    "recalled": N_("{who:player} takes back {card}."),
    "lapsed": N_("{card} can no longer be played, and stays where it was."),
    "wanted": N_("{who:player} will take {cards}, if nobody plays them."),
    "watching": N_("{who:player} will see the results before passing."),
    "modifier-queued": N_("The modifier waits with {card}."),
    "planned": N_("The plan now has a line for {card}."),
    "spared": N_("The plan keeps {cards} out of the fight, if the attacker allows."),
    "replanned": N_("{who:player} goes back to the default plan."),
    "averted": N_("{card} is at home, and taps to cancel the attack."),
    "attack-cancelled": N_("The attack is cancelled."),
    "strike-cancelled": N_("The strike on {card} is cancelled."),
    "vanished": N_("{card} puts on the Ring, and the strike is cancelled."),
    "opponent-attacks": N_(
        "At {site:site}, {who:player} may add a creature as an automatic attack. Ask for a"
        " response, and fight it with table actions."
    ),
}
_STRIKES = {
    "won": N_("{card} beats the strike: {sum} = {total}, above {needs}."),
    "tied": N_("{card} ties with the strike: {sum} = {total}."),
    "wounded": N_("{card} is wounded: {sum} = {total}, below {needs}."),
    "detained": N_("{card} is detained, and taps: {sum} = {total}, below {needs}."),
}
_BODY_CHECKS = {
    "survives": N_("{card} survives the body check: {total}, against a body of {body}."),
    "eliminated": N_("{card} fails the body check: {total}, above a body of {body}."),
    "discarded": N_("The body check of {card} is {total}, which discards instead."),
    "returns": N_("The body check of {card} is {total}, which returns a Ringwraith to the hand."),
}
_LASTS = dict(DURATIONS.values())
_SUMS = ("strikes", "prowess", "body")


def worked(value: Sum, names: Names) -> Text:
    """The total, after its terms if there are several."""
    if len(value.terms) < 2:
        return str(value.total)
    return Message("{sum} = {total}", {"sum": value.text(names.label), "total": value.total})


def rolled(data: Data, terms_key: str) -> Sum:
    """An event's dice, plus the terms that it holds under that key."""
    return Sum((Term(sum(data["dice"]), "roll"), *Sum.from_data(data[terms_key]).terms))


def attacker(data: Data, names: Names) -> Text:
    if data["card"]:
        return names.label(data["card"])
    return msg("Automatic attack of {site:site}", site=data["site"])


def numbers(data: Data, names: Names) -> list[Message]:
    """An attack's strikes, prowess and body."""
    each = {"character": msg("one for each character"), "wounded": msg("one for each wounded")}
    strikes = each.get(data["each"]) or worked(Sum.from_data(data["strikes"]), names)
    prowess = worked(Sum.from_data(data["prowess"]), names)
    parts = [msg("Strikes: {strikes}. Prowess: {prowess}.", strikes=strikes, prowess=prowess)]
    if data["body"]:
        parts.append(msg("Body: {body}.", body=worked(Sum.from_data(data["body"]), names)))
    if data["is_detainment"]:
        parts.append(msg("It is detainment: it taps instead of wounding."))
    return parts


def opening(data: Data, names: Names) -> Message:
    values = {"card": attacker(data, names), "company": company_label(data["company"])}
    if not data["card"]:
        return msg(
            "{company} meets an automatic attack at {site:site}.", site=data["site"], **values
        )
    if data["key"] == BY_TEXT:
        return msg("{card} attacks {company}, keyed as its text allows.", **values)
    return msg("{card} attacks {company}, keyed to {key}.", key=KEYS[data["key"]], **values)


def _attack(data: Data, names: Names) -> list[Message]:
    """The announcement gives only totals. The fight shows their terms."""
    totals = {k: data[k] and Sum((Term(Sum.from_data(data[k]).total),)).to_data() for k in _SUMS}
    return [joined([opening(data, names), *numbers({**data, **totals}, names)], " ")]


def _fight(data: Data, names: Names) -> list[Message]:
    begins = msg("{who:player} fights: {card}.", who=data["who"], card=attacker(data, names))
    return [joined([begins, *numbers(data, names)], " ")]


def _strike(data: Data, names: Names) -> list[Message]:
    values = {
        **data,
        "card": names.label(data["card"]),
        "sum": rolled(data, "terms").text(names.label),
    }
    texts = [Message(_STRIKES[data["outcome"]], values)]
    if supporters := [names.label(each) for each in data["supporters"]]:
        texts.append(msg("Tapped in support: {cards}.", cards=supporters))
    return texts


def _body_check(data: Data, names: Names) -> list[Message]:
    values = {
        "card": names.label(data["card"]),
        "total": worked(rolled(data, "terms"), names),
        "body": worked(Sum.from_data(data["body"]), names),
    }
    return [Message(_BODY_CHECKS[data["outcome"]], values)]


def _attack_body(data: Data, names: Names) -> list[Message]:
    values = {"total": data["total"], "needs": data["needs"]}
    if data["total"] > data["needs"]:
        return [msg("The strike is defeated: {total} is above its body of {needs}.", **values)]
    return [msg("The strike is not defeated: {total} is not above its body of {needs}.", **values)]


def _killed(data: Data, names: Names) -> list[Message]:
    values = {"who": data["who"], "card": names.label(data["card"])}
    if not data["n"]:
        return [msg("{who:player} defeats {card}, which gives this side no points.", **values)]
    return [
        nmsg(
            "{who:player} defeats {card}, for {n} kill point.",
            "{who:player} defeats {card}, for {n} kill points.",
            data["n"],
            **values,
        )
    ]


def modifier_text(data: Data, names: Names) -> Text:
    """Like "Legolas: Prowess +2 (Old blade, maximum 8, Whole attack)"."""
    effect: Text = STATS[STAT_NAMES[data["stat"]]][1]
    if data["stat"] not in WITHOUT_AMOUNT:
        effect = joined([effect, f"{data['amount']:+}".replace("-", "−")], " ")
    notes: list[Text] = [names.label(data["by"]) if data["by"] else msg("The site or the plot")]
    if data["maximum"] is not None:
        notes.append(msg("maximum {n}", n=data["maximum"]))
    if data["against"]:
        notes.append(msg("only: {race}", race=RACES[data["against"]]))
    notes.append(_LASTS[data["duration"]])
    text = Message("{effect} ({notes})", {"effect": effect, "notes": joined(notes, "; ")})
    target = _target(data, names)
    return joined([target, text], ": ") if target else text


def _target(data: Data, names: Names) -> Text:
    if data["card"]:
        return names.label(data["card"])
    if data["on"] == ATTACK:
        is_lasting = data["duration"] in ("turn", "in-play")
        return msg("All attacks") if is_lasting else msg("The attack")
    return company_label(data["on"]) if data["on"] else ""


def _modifier(data: Data, names: Names) -> list[Message]:
    text = modifier_text(data, names)
    return [msg("{who:player} adds a modifier. {modifier}.", who=data["who"], modifier=text)]


def _revoked(data: Data, names: Names) -> list[Message]:
    text = modifier_text(data, names)
    return [msg("{who:player} ends a modifier. {modifier}.", who=data["who"], modifier=text)]


WRITERS: dict[str, Callable[[Data, Names], list[Message]]] = {
    "attack": _attack,
    "fight": _fight,
    "strike": _strike,
    "body-check": _body_check,
    "attack-body": _attack_body,
    "killed": _killed,
    "modifier": _modifier,
    "revoked": _revoked,
}
