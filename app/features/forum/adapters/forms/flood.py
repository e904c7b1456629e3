"""Keeps to a forum's least time between posts. No page states it, so refusals teach it."""

from dataclasses import dataclass

from app.engine import Json

_KEPT_SECONDS = 3600
"""What was learnt is then forgotten, since the owner may have exempted the bot."""


@dataclass(frozen=True, slots=True)
class Flood:
    """What a refusal tells of a flood limit."""

    wait: float
    interval: float = 0
    """The seconds to leave after each post from now on."""
    is_certain: bool = False
    """If not, the same post is not kept waiting twice in a row."""


@dataclass(frozen=True, slots=True)
class FloodTimer:
    """Times are Unix seconds."""

    notes: Json

    def left(self, now: float) -> float:
        left: float = self.notes.get("until", 0) - now
        # A longer wait means that the system clock has been set back.
        return left if 0 < left <= self.notes.get("wait", 0) + 60 else 0

    def untried_gap(self, now: float) -> float | None:
        """Return the time since the last post, unless the forum has accepted one as soon."""
        gap: float = now - self.notes.get("last", 0)
        return gap if 0 <= gap < self.notes.get("shortest", _KEPT_SECONDS) else None

    def accept(self, now: float, least_interval: float) -> None:
        notes = self.notes
        if abs(now - notes.get("since", 0)) > _KEPT_SECONDS:
            notes.clear()
            notes["since"] = now
        if (gap := self.untried_gap(now)) is not None:
            notes["shortest"] = gap
        notes["last"], notes["waited"] = now, []
        interval = max(least_interval, notes.get("interval", 0))
        # The forum gives its time in whole seconds, so `now` can be one behind.
        self.hold(now, interval and interval + 1)

    def refuse(self, now: float, flood: Flood | None, reference: str) -> bool:
        """Return whether to wait. If not, the refusal had another cause."""
        waited = self.notes.get("waited", [])
        if flood is None or (reference in waited and not flood.is_certain):
            self.notes.pop("interval", None)
            return False
        self.notes["waited"] = [*waited[-100:], reference]
        if flood.interval:
            self.notes.update(interval=flood.interval, since=now)
        self.hold(now, flood.wait)
        return True

    def hold(self, now: float, seconds: float) -> None:
        self.notes.update(until=now + seconds if seconds else 0, wait=seconds)
