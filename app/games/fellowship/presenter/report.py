"""Events as sentences."""

from typing import Any

from app.engine import Event, Line, Roll
from app.games.fellowship.doubles import REASONS
from app.games.fellowship.names import STEPS, Names, company_label, joined, named
from app.games.fellowship.plot import PLOTS
from app.games.fellowship.presenter import combat_report, company_report
from app.games.fellowship.sides import SIDE_NAMES
from app.i18n import N_, Message, msg, nmsg

_SENTENCES = {
    **combat_report.SENTENCES,
    "placeholders": N_("{who:player} plays with our placeholder decks."),
    "handed-in": N_("{who:player} hands in a deck list."),
    "turn": N_("Round {round}: {who:player} begins the turn of the {side}."),
    "passed": N_("{who:player} has passed in advance: {step}."),
    "plot-ended": N_("The plot leaves play: {plots:plot}."),
    "shown": N_("{who:player} shows {regions:territory}."),
    "staked": N_("{card} is taken at random from your hand, and set aside for {region:territory}."),
    "turned-up": N_("Turned up in {region:territory}: {cards}."),
    "stake-returned": N_(
        "{who:player} gets back the hand card that was set aside for showing {region:territory}."
    ),
    "stake-lost": N_(
        "The Ring company did not reach {region:territory}, so the hand card that {who:player}"
        " set aside for showing it is discarded."
    ),
    "stranded": N_("The Ring company reaches no shown region, and loses its site phase."),
    "moved": N_("{company} moves to {site:site}."),
    "stayed": N_("{company} stays at {site:site}."),
    "entered": N_("{company} enters {site:site}."),
    "received": N_("{who:player} gets {cards}."),
    "lost": N_("{who:player} discards {cards}."),
    "reshuffled": N_("{who:player} shuffles the discards into a new deck: {pile:pile}."),
    "shuffled": N_("{who:player} shuffles: {pile:pile}."),
    "searched": N_("{who:player} searches: {pile:pile}."),
    "put": N_("{who:player} moves a card: {source:pile} → {pile:pile}."),
    "identified": N_("The card is {card}."),
    "swapped": N_("{who:player} swaps a hazard with the sideboard."),
    "row": N_("Laid face up: {cards}."),
    "row-discarded": N_("The face-up row is discarded: {cards}."),
    "took": N_("{who:player} takes {cards}."),
    "hazard": N_("{who:player} plays {card} against {target:player}."),
    "played": N_("{who:player} plays {card}."),
    "revealed": N_("{who:player} reveals {cards}."),
    "attached": N_("{card} goes on {host}."),
    "detached": N_("{card} is set on the table."),
    "joined": N_("{card} joins {company}."),
    "left": N_("{card} returns to {who:player}: {pile:pile}."),
    "left-discard": N_("{card} is discarded."),
    "left-eliminated": N_("{card} is eliminated."),
    "left-stored": N_("{who:player} stores {card}."),
    "tap": N_("{who:player} taps {cards}."),
    "untap": N_("{who:player} untaps {cards}."),
    "wound": N_("{who:player} wounds {cards}."),
    "heal": N_("{who:player} heals {cards}."),
    "site-tapped": N_("{who:player} taps {site:site}."),
    "site-untapped": N_("{who:player} untaps {site:site}."),
    "corrupted": N_("Corruption points of {card}: {n}."),
    "marked": N_("{card} gains a tag: {tag:tag}."),
    "unmarked": N_("{card} loses a tag: {tag:tag}."),
    "agent-placed": N_("{who:player} places an agent face down."),
    "agent-moved": N_("{who:player} moves {card}."),
    "agent-at": N_("{card} is at {site:site}."),
    "tamed": N_("{who:player} plays {card} from My Precious."),
    "scored": N_("{who:player} sets points. {source:source}: {n}."),
    "limit": N_("{who:player} sets the hazard limit to {n}."),
    "hand-size": N_("The hand size of {who:player} is now {n}."),
    "reach": N_("{company} may move {n} regions."),
    "reason": N_("Reason: {text}"),
    "asked": N_("{who:player} asks {target:player} to respond."),
    "responded": N_("{who:player} has finished responding."),
    "called": N_("{who:player} calls the moderator: {text}"),
    "undone": N_("{who:player} takes back their last action."),
    "council": N_("The Council is called."),
    "counted": N_("The Council's count for {who:player}: {n}."),
} | company_report.SENTENCES


def _counted(kind: str, data: dict[str, Any]) -> Message | None:
    n, who = data.get("n", 0), data.get("who")
    match kind:
        case "drew" if data["pile"] == "deck":
            return nmsg(
                "{who:player} draws {n} resource.", "{who:player} draws {n} resources.", n, who=who
            )
        case "drew":
            return nmsg(
                "{who:player} draws {n} hazard.", "{who:player} draws {n} hazards.", n, who=who
            )
        case "discarded":
            return nmsg(
                "{who:player} discards {n} card.", "{who:player} discards {n} cards.", n, who=who
            )
        case "placed":
            return nmsg(
                "{who:player} puts {n} hazard under {region:territory}.",
                "{who:player} puts {n} hazards under {region:territory}.",
                n,
                who=who,
                region=data["region"],
            )
        case "hazards":
            return nmsg(
                "{who:player} may play {n} hazard.",
                "{who:player} may play {n} hazards.",
                n,
                who=who,
            )
    return None


def modifiers(values: dict[str, int]) -> list[Message]:
    """In a fixed order, since a store may reorder an event's keys."""
    return [
        Message("{value} {reason}", {"value": f"{values[key]:+}".replace("-", "−"), "reason": text})
        for key, text in REASONS.items()
        if key in values
    ]


def _trial(data: dict[str, Any]) -> list[Message]:
    values = {key: data[key] for key in ("site", "total", "needs")}
    values["company"] = company_label(data["company"])
    if data["total"] >= data["needs"]:
        text = msg("{company} sets out for {site:site}: {total} reaches {needs}.", **values)
    else:
        text = msg(
            "{company} fails to leave for {site:site}: {total} is short of {needs}.", **values
        )
    parts = modifiers(data["modifiers"])
    return [text, msg("Modifiers: {modifiers}.", modifiers=parts)] if parts else [text]


def _rolled(data: dict[str, Any]) -> Message:
    values = {"who": data["who"], "total": data["total"], "modifier": f"{data['modifier']:+}"}
    if data["target"] is None:
        return msg("{who:player} rolls {total}, with {modifier}.", **values)
    return msg(
        "{who:player} rolls {total}, with {modifier}, against {target}.",
        target=data["target"],
        **values,
    )


def _plot(plots: list[str], is_applied: bool) -> list[Message]:
    texts = [msg("The plot enters play: {plots:plot}.", plots=plots)]
    if not is_applied and any(PLOTS[each].lasts == "short" for each in plots):
        texts.append(msg("Apply Rolled down to the Sea now. The One Ring is exempt."))
    return texts


def _sentences(event: Event, names: Names) -> list[Message]:
    kind, data = event.kind, dict(event.data)
    if write := combat_report.WRITERS.get(kind) or company_report.WRITERS.get(kind):
        return write(data, names)
    if kind == "trial":
        return _trial(data)
    if kind == "plot":
        return _plot(data["plots"], data.get("applied", False))
    if single := _rolled(data) if kind == "rolled" else _counted(kind, data):
        return [single]
    if kind not in _SENTENCES or data.get("cards") == []:
        return []
    data |= {key: names.label(data[key]) for key in ("card", "host") if key in data}
    data["cards"] = list(names.counted(data.get("cards", ())).values())
    data["company"] = company_label(data["company"]) if "company" in data else ""
    data["side"], data["step"] = SIDE_NAMES[data.get("who", 0)], STEPS.get(data.get("step", ""), "")
    texts = [Message(_SENTENCES.get(f"{kind}-{data.get('pile')}", _SENTENCES[kind]), data)]
    if path := [named("territory", region) for region in data.get("path", ())]:
        texts.append(msg("Site path: {path}.", path=joined(path, " → ")))
    if data.get("to_confirm"):
        texts.append(Message(**data["to_confirm"]))
    return texts


def describe(event: Event, names: Names) -> list[Line]:
    who, dice = event.data.get("who"), event.data.get("dice")
    return [
        Line(text, seat=who, rolls=[Roll(who, dice)] if dice and not index else ())
        for index, text in enumerate(_sentences(event, names))
    ]
