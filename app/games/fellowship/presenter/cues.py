"""Events as cues for playback."""

from itertools import groupby

from app.engine import Cue, Event, Played
from app.games.fellowship.geography import region_of
from app.games.fellowship.names import Names
from app.games.fellowship.sides import hazard_player

_NEWS = ("plot", "shown", "council", "counted", "council-count", "claimed", "snowed", "killed")
_CHECKS = ("body-check", "corruption-check")
_LOSSES = ("eliminated", "discarded", "discard", "returns")


def cue_of(event: Event, names: Names) -> Cue:
    data, seat = event.data, event.data.get("who")
    if event.kind == "moved":
        return Cue("move", seat, route=[region for region, _ in groupby(data["path"])])
    others = [data["target"]] if event.kind in ("hazard", "asked") else []
    if event.kind == "attack" and data["card"]:
        others = [data["target"]]
    if event.kind in ("strike", "body-check"):
        others = [hazard_player(data["who"])]
    is_loss = event.kind in _CHECKS and data["outcome"] in _LOSSES
    if is_loss:
        # A player's news starts with the cues that name them in `others`.
        others = [*others, data["who"]]
    if event.kind in ("hazard", "played", "tamed", "equipped", "influence-check"):
        return Cue(
            "card", seat, others, cards=[Played(seat, names.label(data["card"]), data["card"])]
        )
    region = data.get("region") or (region_of(data["site"]) if data.get("site") else None)
    is_news = event.kind in _NEWS or is_loss
    return Cue("news" if is_news else "note", seat, others, [region] if region else [])
