"""The sentences for Setup and for dusk."""

from collections.abc import Iterator

from app.engine import Event, Json, Line
from app.games.forum_war.plays import RECRUITS
from app.games.forum_war.presenter.wording import armies_text, cards_text, named
from app.games.forum_war.settings import WarSettings
from app.i18n import Message, msg, nmsg
from app.kit.objectives import told_objective

START = msg("Starting positions")
ALLIANCES = msg("Alliances")
ARMIES = msg("New armies")
CARDS = msg("Cards")
MOVES = msg("Moves")
ATTACKS = msg("Attacks")
SECRET = msg("In secret")


def day_lines(rules: WarSettings, event: Event) -> list[Line]:
    data = event.data
    seat = data.get("seat", data.get("attacker"))
    if event.kind == "note":
        return [Line(text, SECRET, seat) for text in _note(data)]
    told = _public(rules, event.kind, data) or _land(event.kind, data)
    return [Line(told[1], told[0], seat)] if told else []


def _public(rules: WarSettings, kind: str, data: Json) -> tuple[Message, Message] | None:
    match kind:
        case "left":
            return ALLIANCES, msg("{seat:player} leaves their alliance.", **data)
        case "allied" if len(data["members"]) == 1:
            return ALLIANCES, msg("{seat:player} and {members:player} form an alliance.", **data)
        case "allied":
            return ALLIANCES, msg("{seat:player} joins {members:player}.", **data)
        case "dissolved":
            return ALLIANCES, msg("The alliance of {members:player} ends.", **data)
        case "bought":
            return CARDS, nmsg(
                "{seat:player} buys {n} card.",
                "{seat:player} buys {n} cards.",
                data["count"],
                **data,
            )
        case "played":
            return CARDS, _played(rules, data)
        case "countered":
            return CARDS, msg(
                "{seat:player} plays {card:card} on {aim}, but {by:player} cancels it with {side}.",
                **data,
                aim=_aim(data["target"]),
                side=rules.event_card[data["card"]].counter_label,
            )
    return None


def _land(kind: str, data: Json) -> tuple[Message, Message] | None:
    values = data | {"armies": armies_text(data.get("armies", 0))}
    match kind:
        case "capital":
            return START, msg("The capital of {seat:player} is {territory:territory}.", **data)
        case "picked" if data["territories"]:
            return START, msg("{seat:player} takes {territories:territory}.", **data)
        case "objective" if data["objective"]:
            return SECRET, msg(
                "{seat:player} draws an objective: {goal}.",
                seat=data["seat"],
                goal=told_objective(data["objective"]),
            )
        case "deployed":
            return ARMIES, msg("{seat:player} places {armies} in {territory:territory}.", **values)
        case "moved":
            return MOVES, msg(
                "{seat:player} moves {armies} from {source:territory} to {target:territory}.",
                **values,
            )
        case "declared":
            return ATTACKS, attack_text(data)
    return None


def attack_text(data: Json) -> Message:
    return msg(
        "Battle {number}: {attacker:player} sends {force} from {source:territory} "
        "against {target:territory} ({defender:player}, {garrison}).",
        **data,
        force=armies_text(data["armies"]),
        garrison=armies_text(data["defenders"]),
    )


def _played(rules: WarSettings, data: Json) -> Message:
    results = {
        "blockade": msg("No army leaves it this turn."),
        "embargo": msg("They earn no War Points this turn."),
        "spy": msg("The spy sees their objective and hand."),
        "recruit": msg("It gains {armies} after the moves.", armies=armies_text(RECRUITS)),
    }
    losses = msg("It loses {armies}.", armies=armies_text(data["lost"]))
    return msg(
        "{seat:player} plays {card:card} on {aim}. {result}",
        **data,
        aim=_aim(data["target"]),
        result=results.get(rules.event_card[data["card"]].effect, losses),
    )


def _aim(target: str | int) -> Message:
    return named("player" if isinstance(target, int) else "territory", target)


def _note(data: Json) -> Iterator[Message]:
    seat = data["seat"]
    for other, why in data["unallied"]:
        yield msg(
            "No alliance forms between {seat:player} and {other:player}. {why}",
            seat=seat,
            other=other,
            why=why,
        )
    if data["bought"]:
        yield msg("{seat:player} receives {cards}.", seat=seat, cards=cards_text(data["bought"]))
    for card in data["skipped"]:
        yield msg(
            "{seat:player} keeps {card:card}: its target is now an ally.", seat=seat, card=card
        )
    for seen in data["spied"]:
        yield msg(
            "The spy reports that {seat:player} holds {cards}. Their objective: {goal}.",
            seat=seen["seat"],
            cards=cards_text(seen["cards"]),
            goal=told_objective(seen["objective"]),
        )
    for source, target in data["held_back"]:
        yield msg(
            "The attack from {source:territory} on {target:territory} does not set out.",
            source=source,
            target=target,
        )
