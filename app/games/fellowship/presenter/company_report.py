"""The events of corruption, influence, movement, the plot and the Council, as sentences."""

from collections.abc import Callable
from typing import Any

from app.games.fellowship.base_values.values import Sum
from app.games.fellowship.names import Names, company_label, joined
from app.games.fellowship.plot import EFFECTS, PLOTS, REMINDERS
from app.games.fellowship.presenter.combat_report import rolled
from app.games.fellowship.presenter.signs import REGION_TYPES
from app.games.fellowship.state import SOURCES
from app.games.fellowship.stats import REGION_CODES
from app.i18n import N_, Message, Text, msg

Data = dict[str, Any]
SENTENCES = {
    "by-hand": N_(
        "{who:player} acts by hand, outside the base rules: nothing is tapped or rolled."
    ),
    "follows": N_("{card} now follows {host}."),
    "freed": N_("{card} is no longer a follower."),
    "healed": N_("Healed at a haven, and still tapped: {cards}."),
    "one-master": N_("The Ring Will Have But One Master takes {card}."),
    "over-influence": N_("{who:player} needs {used} general influence, and has {limit}."),
    "plan-dropped": N_("The move that you chose for {company} is no longer open. Choose again."),
    "snowed": N_("Snowstorm turns {company} back from {site:site}: no hazards, and no site phase."),
    "no-draw": N_("{company} has no avatar and no mind of 3 or more, so it draws nothing."),
    "sites-untapped": N_("The deck of {who:player} has run out, so their sites untap."),
    "no-ring": N_("{who:player} has no ring to lose, and shows their hand."),
    "ring-by-hand": N_("{who:player} must discard a ring by hand, or else reveal their hand."),
    "ring-lost": N_("{who:player} discards {card}."),
    "ring-chosen": N_("You will lose {card} in round 9, if you still have it."),
    "claimed": N_("{who:player} claims a win by the Ring at {site:site}. The moderator decides."),
    "precious-slain": N_("{who:player} eliminates My Precious."),
}
_OUTCOMES = {
    "passed": N_("{card} passes a corruption check: {total} is above {points}."),
    "tapped": N_("{card} taps to pass a corruption check: {total} against {points}."),
    "failed": N_("{card} fails a corruption check: {total} is not above {points}."),
}


def _corruption(data: Data, names: Names) -> list[Message]:
    roll, points = rolled(data, "added"), Sum.from_data(data["points"])
    values = {"card": names.label(data["card"]), "total": roll.total, "points": points.total}
    return [
        Message(_OUTCOMES.get(data["outcome"], _OUTCOMES["failed"]), values),
        msg(
            "{roll} against {points}.", roll=roll.text(names.label), points=points.text(names.label)
        ),
    ][: 1 + bool(points.terms or data["added"])]


def _influence(data: Data, names: Names) -> list[Message]:
    roll = rolled(data, "added")
    values = data | {key: names.label(data[key]) for key in ("card", "host")}
    if data["won"]:
        text = N_("{host} wins over {card}: {total} is above {needs}. {site:site} taps.")
    else:
        text = N_(
            "{host} fails to win over {card}, which is discarded: {total} is not above {needs}."
        )
    return [
        Message(text, values | {"total": roll.total}),
        msg("{roll} against {points}.", roll=roll.text(names.label), points=data["needs"]),
    ]


def _equipped(data: Data, names: Names) -> list[Message]:
    if data["extra"]:
        text = N_("{host} taps to play {card}, the extra minor item.")
    else:
        text = N_("{host} plays {card} at {site:site}. The character and the site tap.")
    return [Message(text, data | {key: names.label(data[key]) for key in ("card", "host")})]


def _planned(data: Data, names: Names) -> list[Message]:
    company = company_label(data["company"])
    if data["site"] is None:
        return [msg("Kept in secret: {company} will stay.", company=company)]
    return [
        msg(
            "Kept in secret: {company} will move to {site:site}.",
            company=company,
            site=data["site"],
        )
    ]


def _starter_path(data: Data, names: Names) -> list[Message]:
    regions = [REGION_TYPES[REGION_CODES[code]] for code in data["codes"]]
    return [msg("Site path: {path}.", path=joined(regions, " → "))]


def _plot_rules(data: Data, names: Names) -> list[Message]:
    return [
        Message("{name}: {text}", {"name": PLOTS[plot].label, "text": text})
        for plot in data["plots"]
        for text in (EFFECTS[plot], REMINDERS.get(plot))
        if text
    ]


def _source(source: str, points: int, doubled: int, counted: int) -> Text:
    values = {"source": source, "points": points, "doubled": doubled, "counted": counted}
    if doubled != points and counted != doubled:
        return msg("{source:source} {points}, doubled to {doubled}, cut to {counted}", **values)
    if doubled != points:
        return msg("{source:source} {points}, doubled to {doubled}", **values)
    if counted != points:
        return msg("{source:source} {points}, cut to {counted}", **values)
    return Message("{source:source} {points}", values)


def _count(data: Data, names: Names) -> list[Message]:
    parts = [_source(key, *data["rows"][key]) for key in SOURCES if any(data["rows"][key])]
    parts += [msg("−1 for {card}, which a rival holds", card=names.label(c)) for c in data["cards"]]
    if data["avatar"]:
        parts.append(msg("−5 for an eliminated avatar"))
    total = msg("The Council's count for {who:player}: {n}.", who=data["who"], n=data["n"])
    return [total, Message("{parts}.", {"parts": joined(parts, "; ")})] if parts else [total]


WRITERS: dict[str, Callable[[Data, Names], list[Message]]] = {
    "corruption-check": _corruption,
    "influence-check": _influence,
    "equipped": _equipped,
    "by-hand-reason": lambda data, _: [Message(**data["reason"])],
    "move-planned": _planned,
    "starter-path": _starter_path,
    "plot-rules": _plot_rules,
    "council-count": _count,
}
