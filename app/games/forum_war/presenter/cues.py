"""Events as cues for playback."""

from dataclasses import replace

from app.engine import Cue, Event, Holding, Holdings, Json, Played
from app.engine.cues import guessed_cue, shifted
from app.games.forum_war.plays import RECRUITS
from app.games.forum_war.presenter.wording import named
from app.games.forum_war.settings import WarSettings


def cue_of(rules: WarSettings, event: Event, holdings: Holdings) -> Cue:
    data, cue = event.data, guessed_cue(event, holdings, None)
    match event.kind:
        case "picked":
            picked = Holding(data["seat"], rules.starting_armies)
            return replace(cue, holdings=dict.fromkeys(data["territories"], picked))
        case "deployed":
            return replace(cue, holdings=shifted(holdings, (data["territory"], data["armies"])))
        case "moved" | "joined":
            sent = (data["source"], -data["armies"]), (data["target"], data["armies"])
            seat = data.get("seat", data.get("attacker"))
            return replace(cue, seat=seat, holdings=shifted(holdings, *sent))
        case "declared":
            return Cue("threat", data["attacker"], [data["defender"]], cue.route)
        case "dropped":
            return Cue("note", data["attacker"], [data["defender"]], [data["target"]])
        case "battle":
            return _battle(data, holdings)
        case "played" | "countered":
            return _card(rules, event, cue, holdings)
        case "allied" | "dissolved":
            return replace(cue, others=[*data["members"], cue.seat])
        case "left" | "eliminated":
            return replace(cue, kind="news")
    return cue


def _battle(data: Json, holdings: Holdings) -> Cue:
    source, target, (lost, killed) = data["source"], data["target"], data["lost"]
    sides = data["attacker"], data["defender"]
    after = shifted(holdings, (source, -lost), (target, -killed))
    if data["taken"]:
        after = shifted(holdings, (source, -data["armies"]))
        after[target] = Holding(sides[0], data["armies"] - lost)
    cards = [
        Played(seat, named("card", card), card)
        for seat, used in zip(sides, data["cards"], strict=True)
        for card in used
    ]
    return Cue("battle", sides[0], [sides[1]], [source, target], after, cards, (lost, killed))


def _card(rules: WarSettings, event: Event, cue: Cue, holdings: Holdings) -> Cue:
    data, card = event.data, rules.event_card[event.data["card"]]
    cards, after = [Played(cue.seat, named("card", card.id), card.id)], {}
    if event.kind == "countered":
        cards.append(Played(data["by"], card.counter_label))
    elif cue.route:
        # Recruits arrive after the moves, but have no event of their own.
        gain = RECRUITS if card.effect == "recruit" else -data["lost"]
        after = shifted(holdings, (data["target"], gain))
    others = [data["victim"], *([data["by"], cue.seat] if "by" in data else [])]
    return Cue("card", cue.seat, others, cue.route, after, cards)
