"""The changes that a member's messages, and the site, have made to their orders in this window."""

from dataclasses import dataclass, field
from datetime import datetime
from functools import partial

from sqlalchemy import select

from app.engine import Action, Json, Mode
from app.features.forum.incoming.changes import Applied, Change, Check, replay
from app.features.forum.models import Member, ProcessedPost
from app.i18n import msg
from app.orders import action_from
from app.orders.text import MOST_ORDERS
from app.problems import Conflict
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import check_orders, orders_in

SAVED_MODES = (Mode.SEALED, Mode.STANDING)
MOST_STEPS, MOST_REPLAYED = 60, 1200
"""Older steps are merged into one, since every message replays them all and checks their orders."""


@dataclass(slots=True)
class Step:
    key: str | None
    """The message, or None for what was changed in any other way."""
    at: datetime
    changes: dict[Mode, Change] = field(default_factory=dict)
    ready: bool | None = None

    def __bool__(self) -> bool:
        return any(self.changes.values()) or self.ready is not None

    def change(self, mode: Mode) -> Change:
        return self.changes.get(mode, Change())


def key_of(place: str, post_id: str) -> str:
    return f"{place}/{post_id}"


def _steps_to_keep(steps: list[Step]) -> int:
    sizes, longest = dict.fromkeys(SAVED_MODES, 0), 1
    for step in steps:
        for mode, change in step.changes.items():
            kept = 0 if change.clears else max(0, sizes[mode] - len(change.removed))
            sizes[mode] = min(MOST_ORDERS, kept + len(change.orders))
        longest = max(longest, sum(sizes.values()))
    return min(MOST_STEPS, MOST_REPLAYED // longest)


class History:
    """Its steps are in the order in which they were written, and replay to the saved orders."""

    def __init__(self, game: LoadedGame, seat: Seat, member: Member) -> None:
        self.game, self.seat, self.member = game, seat, member
        stored = member.history or {}
        self.steps: list[Step] = []
        self.merged_until: datetime | None = None
        if stored.get("window") == game.row.window:
            self.merged_until = stored["merged"] and datetime.fromisoformat(stored["merged"])
            self.steps = [self._step(each) for each in stored["steps"]]
        elif not stored:
            self._take_older_records()
        saved = {mode: orders_in(game, seat, mode) for mode in SAVED_MODES}
        self._reach(saved, None, member.ordered_at or member.since)

    def check(self, mode: Mode) -> Check:
        return partial(check_orders, self.game, self.seat, mode)

    def replay(self, mode: Mode, steps: list[Step] | None = None) -> Applied:
        steps = self.steps if steps is None else steps
        return replay([each.change(mode) for each in steps], self.check(mode))

    def around(self, key: str, at: datetime) -> tuple[list[Step], Step, list[Step]]:
        """Return the steps before a message, its own, which is empty if it is new, and the rest."""
        for place, step in enumerate(self.steps):
            if step.key == key:
                return self.steps[:place], step, self.steps[place + 1 :]
        if self.merged_until and at <= self.merged_until:
            raise Conflict(msg("That post can no longer be changed. Write a new one."))
        place = sum(step.at.replace(microsecond=0) <= at for step in self.steps)
        return self.steps[:place], Step(key, at), self.steps[place:]

    def store(self, steps: list[Step]) -> None:
        self.steps = [each for each in steps if each]
        if (excess := len(self.steps) - _steps_to_keep(self.steps)) > 0:
            old = self.steps[: excess + 1]
            changes = {m: Change.between([], self.replay(m, old).orders) for m in SAVED_MODES}
            self.steps[: excess + 1] = [Step(None, old[-1].at, changes)]
            self.merged_until = old[-1].at
        data = [
            {
                "key": step.key,
                "at": step.at.isoformat(),
                "ready": step.ready,
                "changes": {mode.value: each.to_data() for mode, each in step.changes.items()},
            }
            for step in self.steps
        ]
        merged = self.merged_until and self.merged_until.isoformat()
        self.member.history = {"window": self.game.row.window, "steps": data, "merged": merged}

    def _step(self, data: Json) -> Step:
        changes = {Mode(m): Change.of(self.game.rules, each) for m, each in data["changes"].items()}
        return Step(data["key"], datetime.fromisoformat(data["at"]), changes, data["ready"])

    def _reach(self, orders: dict[Mode, list[Action]], key: str | None, at: datetime) -> None:
        """Add the step that leads to these orders."""
        changes = {m: Change.between(self.replay(m).orders, orders[m]) for m in SAVED_MODES}
        if step := Step(key, max([at, *(each.at for each in self.steps)]), changes):
            self.steps.append(step)

    def _take_older_records(self) -> None:
        """Version 1 kept the orders before and after each post, and no history."""
        game = self.game
        query = select(ProcessedPost).filter_by(
            game_id=game.id, user_id=self.member.user_id, window=game.row.window
        )
        for record in game.session.scalars(query.order_by(ProcessedPost.at)):
            for side, key in (("before", None), ("after", key_of(record.place, record.post_id))):
                if saved := (record.undo or {}).get(side):
                    read = partial(action_from, game.rules)
                    self._reach({m: [*map(read, saved[m])] for m in SAVED_MODES}, key, record.at)
