"""The shared events as sentences."""

from collections.abc import Callable, Mapping

from app.engine import Json
from app.i18n import Message, msg, nmsg
from app.kit.dice_limit import BROKEN_OFF
from app.kit.risk.reasons import skipped_lines

Sentences = Mapping[str, Callable[[Json], Message | list[Message]]]


def _assault(data: Json) -> Message:
    if not data["rolls"] and not data["taken"]:
        return msg(
            "No dice are rolled between {source:territory} and {target:territory}.",
            source=data["source"],
            target=data["target"],
        )
    values = {
        **{key: data[key] for key in ("seat", "source", "target", "defender")},
        **{key: sum(roll[key] for roll in data["rolls"]) for key in ("lost", "killed")},
    }
    if data["taken"]:
        return msg(
            "{seat:player} takes {target:territory} ({defender:player}) from {source:territory}."
            " Losses: {lost} attacking, {killed} defending.",
            **values,
        )
    held = msg(
        "{target:territory} ({defender:player}) holds against {seat:player}"
        " from {source:territory}. Losses: {lost} attacking, {killed} defending.",
        **values,
    )
    if data.get("broken_off"):
        return Message("{held} {why}", {"held": held, "why": BROKEN_OFF})
    return held


def _occupied(data: Json) -> Message:
    said = nmsg(
        "{n} army moves into {territory:territory}.",
        "{n} armies move into {territory:territory}.",
        data["armies"],
        **data,
    )
    if "wanted" not in data:
        return said
    return msg("{said} That is the nearest allowed to {wanted}.", said=said, wanted=data["wanted"])


def _adjusted(data: Json, wanted: int, done: int, label: Json | None = None) -> Message:
    order = data["order"]
    return msg(
        "Adjusted: {order} ({seat:player}). The plan said {wanted}; {done} is the nearest"
        " possible.",
        order=Message("{order}, {label}", {"order": order, "label": label}) if label else order,
        seat=data["seat"],
        wanted=wanted,
        done=done,
    )


SENTENCES: Sentences = {
    "house": lambda e: msg("{seat:player} plays {house:house}.", **e),
    "dealt": lambda e: msg("{seat:player} starts with {territories:territory}.", **e),
    "claimed": lambda e: msg("{seat:player} claims {territories:territory}.", **e),
    "declared": lambda e: msg(
        "{seat:player} will attack {target:territory} ({defender:player}) from {source:territory}.",
        **e,
    ),
    "quiet": lambda e: msg("Nobody plans an attack."),
    "income": lambda e: nmsg(
        "{seat:player} raises {n} army.", "{seat:player} raises {n} armies.", e["armies"], **e
    ),
    "handicap": lambda e: msg("Of these, for playing later: {armies}.", **e),
    "traded": lambda e: msg(
        "{seat:player} trades {cards:territory-card} for {armies} armies.", **e
    ),
    "deployed": lambda e: nmsg(
        "{seat:player} places {n} army in {territory:territory}.",
        "{seat:player} places {n} armies in {territory:territory}.",
        e["armies"],
        **e,
    ),
    "gained": lambda e: nmsg(
        "{territory:territory} gains {n} army.",
        "{territory:territory} gains {n} armies.",
        e["armies"],
        **e,
    ),
    "lost": lambda e: nmsg(
        "{territory:territory} loses {n} army.",
        "{territory:territory} loses {n} armies.",
        e["armies"],
        **e,
    ),
    "assault": _assault,
    "occupied": _occupied,
    "eliminated": lambda e: msg("{seat:player} puts {loser:player} out of the game.", **e),
    "moved": lambda e: nmsg(
        "{seat:player} moves {n} army from {source:territory} to {target:territory}.",
        "{seat:player} moves {n} armies from {source:territory} to {target:territory}.",
        e["armies"],
        **e,
    ),
    "drew": lambda e: msg("{seat:player} draws a territory card.", **e),
    "drew-card": lambda e: msg("You draw {card:territory-card}.", **e),
    "skipped": lambda e: skipped_lines(e, {}),
    "adjusted": lambda e: [_adjusted(e, *numbers) for numbers in e["numbers"]],
    "kept": lambda e: [
        msg("{card:card} was not played: it could change nothing in this turn.", card=card)
        for card in e["cards"]
    ],
    "unused": lambda e: [
        msg("{card:card} was not played: its moment never came, or you could not pay.", card=card)
        for card in e["cards"]
    ],
    "final-score": lambda e: msg("{seat:player} scores {score}.", **e),
    "won": lambda e: nmsg(
        "{seats:player} wins the game.", "{seats:player} share the victory.", len(e["seats"]), **e
    ),
}
