"""The sentences for dawn."""

from collections.abc import Iterator

from app.engine import Event, Json, Line, Roll
from app.games.forum_war.combat import Clash
from app.games.forum_war.presenter.day_report import attack_text
from app.games.forum_war.presenter.wording import armies_text
from app.games.forum_war.settings import WarSettings
from app.i18n import Message, msg, nmsg
from app.kit.dice_limit import BROKEN_OFF
from app.kit.objectives import told_objective

BATTLES = msg("Battles")
POINTS = msg("War Points")
VICTORY = msg("Victory")


def night_lines(rules: WarSettings, event: Event) -> list[Line]:
    data = event.data
    match event.kind:
        case "battle":
            return [_battle(rules, data)]
        case "dropped":
            return [Line(_dropped(data), BATTLES, data["attacker"])]
        case "joined":
            text = msg(
                "Battle {number}: {attacker:player} already holds {target:territory}, "
                "and moves in {force} from {source:territory}.",
                **data,
                force=armies_text(data["armies"]),
            )
            return [Line(text, BATTLES, data["attacker"])]
        case "eliminated":
            text = msg("{seat:player} has lost their last territory to {by:player}.", **data)
            return [Line(text, BATTLES, data["seat"])]
        case "paid":
            return [Line(text, POINTS) for text in _paid(data["gains"])]
        case "won":
            return [Line(_won(data), VICTORY, data["seat"])]
    return []


def _battle(rules: WarSettings, data: Json) -> Line:
    """One line, so that a forum's list has one item for each battle."""
    sides = (data["attacker"], data["defender"])
    sentences = [attack_text(data)]
    sentences += [
        msg("{seat:player} uses {cards:card}.", seat=seat, cards=cards)
        for seat, cards in zip(sides, data["cards"], strict=True)
        if cards
    ]
    clash = Clash.of(rules, *data["cards"])
    if data["rolls"] and not clash.in_pairs:
        pairs = [f"{ours}–{theirs}" for ours, theirs in clash.pairs(*data["rolls"][0])]
        sentences.append(
            nmsg("The pair is {pairs}.", "The pairs are {pairs}.", len(pairs), pairs=pairs)
        )
    sentences += _ending(data)
    rolls = [Roll(*side) for roll in data["rolls"] for side in zip(sides, roll, strict=True)]
    return Line(_paragraph(sentences), BATTLES, data["attacker"], rolls)


def _ending(data: Json) -> Iterator[Message]:
    attackers, defenders = data["lost"]
    if data["taken"]:
        yield msg("{attacker:player} takes {target:territory}.", **data)
    elif data["won"]:
        yield msg("The attack wins, but {target:territory} holds out.", **data)
    else:
        yield BROKEN_OFF if data.get("broken_off") else msg("The attack fails.")
    if attackers:
        yield msg("The attacker loses {armies}.", armies=armies_text(attackers))
    if defenders and not data["taken"]:
        yield msg("The defender loses {armies}.", armies=armies_text(defenders))


def _paragraph(sentences: list[Message]) -> Message:
    params = {f"s{index}": sentence for index, sentence in enumerate(sentences)}
    return Message(" ".join(f"{{{key}}}" for key in params), params)


def _dropped(data: Json) -> Message:
    reasons = {
        "fallen": msg("{source:territory} has changed hands.", **data),
        "spent": msg("{source:territory} has no army to spare.", **data),
        "allied": msg("An ally now holds {target:territory}.", **data),
    }
    return msg(
        "Battle {number}: {attacker:player} calls off the attack on {target:territory}. {reason}",
        **data,
        reason=reasons[data["why"]],
    )


def _paid(gains: list[list[int]]) -> Iterator[Message]:
    for points in sorted({gain for _, gain in gains}, reverse=True):
        seats = [seat for seat, gain in gains if gain == points]
        if points:
            yield nmsg(
                "{n} War Point for {seats:player}.",
                "{n} War Points for {seats:player}.",
                points,
                seats=seats,
            )
        else:
            yield msg("No War Points for {seats:player}.", seats=seats)


def _won(data: Json) -> Message:
    if data["how"] == "alone":
        return msg("{seat:player} wins as the last player on the board.", **data)
    if data["how"] == "limit":
        return msg("{seat:player} leads at the turn limit, and wins.", **data)
    goal = told_objective(data["objective"])
    return msg("{seat:player} wins by their objective: {goal}.", seat=data["seat"], goal=goal)
