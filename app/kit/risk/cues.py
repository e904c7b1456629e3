"""The shared events as cues for playback."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from app.engine import Cue, Event, Holding, Holdings, Json, Played
from app.engine.cues import shifted
from app.i18n import Message


@dataclass(slots=True)
class Cues:
    """Follows one window's events, since the armies of a conquest move in two steps."""

    holdings: Holdings
    limits: Callable[[int, int], tuple[int, int]]
    """`Occupying.limits`."""
    conquest: tuple[str, int] | None = None
    """The source of the last conquest, and the armies that have moved in."""

    def of(self, event: Event, cue: Cue) -> Cue:
        """Improves on `cue`, which is the default."""
        data, holdings = event.data, self.holdings
        match event.kind:
            case "claimed" | "dealt":
                # A deal tells neither its armies nor its neutral land. The last step adds them.
                claimed = dict.fromkeys(data["territories"], Holding(data["seat"], 1))
                return replace(cue, holdings=claimed)
            case "deployed" | "gained":
                return replace(cue, holdings=shifted(holdings, (data["territory"], data["armies"])))
            case "lost":
                after = shifted(holdings, (data["territory"], -data["armies"]))
                return replace(cue, others=[holdings[data["territory"]].owner], holdings=after)
            case "moved":
                sent = (data["source"], -data["armies"]), (data["target"], data["armies"])
                return replace(cue, holdings=shifted(holdings, *sent))
            case "declared":
                return replace(cue, kind="threat", others=[data["defender"]])
            case "assault":
                return self._assault(data)
            case "occupied" if self.conquest:
                (source, moved), target = self.conquest, data["territory"]
                more, self.conquest = data["armies"] - moved, (source, data["armies"])
                after = shifted(holdings, (source, -more), (target, more))
                return Cue("move", cue.seat, (), [source, target], after)
            case "played" | "event":
                return card_cue(cue, "card", data["card"])
            case "eliminated":
                return replace(cue, kind="news")
        return cue

    def _assault(self, data: Json) -> Cue:
        source, target, rolls = data["source"], data["target"], data["rolls"]
        lost, killed = (sum(roll[key] for roll in rolls) for key in ("lost", "killed"))
        after = shifted(self.holdings, (source, -lost), (target, -killed))
        if data["taken"]:
            dice = len(rolls[-1]["attack"]) if rolls else 1
            least = self.limits(dice, after[source].armies - 1)[0]
            after = {**shifted(after, (source, -least)), target: Holding(data["seat"], least)}
            self.conquest = source, least
        route = [source, target]
        return Cue("battle", data["seat"], [data["defender"]], route, after, (), (lost, killed))


def card_cue(cue: Cue, kind: str, card: str) -> Cue:
    name = Message(f"{{card:{kind}}}", {"card": card})
    return replace(
        cue, kind="card", cards=[Played(cue.seat, name, card if kind == "card" else None)]
    )
