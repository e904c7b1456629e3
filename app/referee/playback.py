"""Turns one viewer's events into moments, which lead from one map to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from app.engine import AnyGame, Cue, Event, Holding, Holdings, Line
from app.i18n import Message

_KEYS = ("owner", "armies")
MOST_ROLLS = 24
"""A line keeps its first and last rolls only, so that no battle is too long to show."""


@dataclass(frozen=True, slots=True)
class Moment:
    event: Event | None
    """None for a change to the map that no event explains."""
    lines: Sequence[Line]
    cue: Cue = field(default_factory=Cue)
    before: Holdings = field(default_factory=dict)
    """The territories of `cue.holdings`, as they were."""
    rolls_left_out: int = 0

    @property
    def is_battle(self) -> bool:
        return self.cue.kind == "battle" and bool(self.cue.route and self.cue.others)

    @property
    def is_conquest(self) -> bool:
        after = self.cue.holdings.get(self.cue.route[-1]) if self.is_battle else None
        return after is not None and after.owner == self.cue.seat


def holdings_of(game: AnyGame, view: Any, seats: int) -> dict[str, Holding]:
    known = game.presenter.holdings(view)
    return holdings_in_result(game, view, seats) if known is None else dict(known)


def holdings_in_result(game: AnyGame, view: Any, seats: int) -> dict[str, Holding]:
    """Read the map from the game's result, which every game has."""
    names = [str(seat) for seat in range(seats)]
    holdings = {}
    for name, land in game.result(view, names).get("territories", {}).items():
        owner, armies = (land.get(key) if isinstance(land, dict) else None for key in _KEYS)
        seat = names.index(owner) if owner in names else None
        holdings[name] = Holding(seat, armies if isinstance(armies, int) else 0)
    return holdings


class Playback:
    """Collects the moments of one window."""

    def __init__(self, game: AnyGame, view: Any, seats: int) -> None:
        self.game, self.view, self.seats = game, view, seats
        self.holdings = holdings_of(game, view, seats)
        self.moments: list[Moment] = []

    def play(self, events: Sequence[Event]) -> None:
        """Add all the events that followed the last view."""
        presenter = self.game.presenter
        cues: Iterator[Cue] = iter(presenter.cues(self.view, events, self.holdings))
        for event, cue in zip(events, cues, strict=True):
            self._add(event, presenter.describe(event), cue)

    def jump_to(self, view: Any, why: Message) -> None:
        """Go on from another view, with one moment for whatever differs on its map."""
        self.view, after = view, holdings_of(self.game, view, self.seats)
        if after == self.holdings:
            return
        hidden = dict.fromkeys(self.holdings, Holding(None, 0))
        if changed := self._changed(hidden | after):
            self._add(None, [Line(why)], Cue(holdings=changed))

    def _changed(self, holdings: Holdings) -> Holdings:
        return {name: each for name, each in holdings.items() if self.holdings.get(name) != each}

    def _add(self, event: Event | None, lines: Sequence[Line], cue: Cue) -> None:
        cue = replace(cue, holdings=self._changed(cue.holdings))
        if not lines and not cue.holdings:
            return
        before = {name: self.holdings.get(name, Holding(None, 0)) for name in cue.holdings}
        left_out = sum(max(0, len(line.rolls) - MOST_ROLLS) for line in lines)
        lines = [shortened(line) for line in lines]
        self.moments.append(Moment(event, lines, cue, before, left_out // 2))
        self.holdings.update(cue.holdings)


def shortened(line: Line) -> Line:
    rolls, half = line.rolls, MOST_ROLLS // 2
    return replace(line, rolls=[*rolls[:half], *rolls[-half:]]) if len(rolls) > MOST_ROLLS else line
