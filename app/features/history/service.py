"""Choosing among a game's phases, and what one viewer may see of a past phase."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import select

from app.engine import Event, Json, Lexicon, Mode, Panel, Speaker, Viewer, Vocabulary, with_players
from app.features.playback.cache import once_for_phase
from app.features.playback.folding import Item, items_of
from app.features.playback.service import happenings_of, view_after
from app.i18n import Message, msg
from app.orders import action_from, phrase
from app.problems import Conflict, NotFound
from app.server.play import LoadedGame
from app.server.play.history import (
    course_of,
    orders_given,
    steps_of,
    undone_windows,
    view_at,
    window_row,
    window_title,
)
from app.server.play.models import WindowRow


def last_phase(game: LoadedGame) -> int:
    """The open phase, or the one that ended the game."""
    if not game.has_started:
        raise Conflict(msg("The game has not started."))
    return max(1, game.row.window - (game.row.phase is None))


def chosen_phase(game: LoadedGame, asked: int | None, first: int = 1) -> int:
    """Check the phase asked for. The default is the last closed one that still counts."""
    last = last_phase(game)
    if asked is None:
        return course_of(game, game.row.window)[-2:][0]
    if not first <= asked <= last:
        raise NotFound(msg("That phase has not begun."))
    return asked


def sampled(last: int, most: int) -> list[int]:
    """Sample 1 to `last`. The stride doubles as a game grows, so cached samples are reused."""
    stride = 1
    while last > stride * (most - 1):
        stride *= 2
    return [*range(1, last, stride), last]


def spread(numbers: Sequence[int], most: int) -> list[int]:
    """Pick up to `most` of the numbers, evenly spaced."""
    return sorted({numbers[round((len(numbers) - 1) * step / (most - 1))] for step in range(most)})


def titles_of(game: LoadedGame, numbers: Iterable[int]) -> dict[int, Message]:
    query = select(WindowRow).where(
        WindowRow.game_id == game.id, WindowRow.number.in_(list(numbers))
    )
    undone = undone_windows(game)
    return {
        each.number: window_title(game, each, undone) if each.number else msg("The deal")
        for each in game.session.scalars(query.order_by(WindowRow.number))
    }


@dataclass(frozen=True, slots=True)
class PastPhase:
    game: LoadedGame
    viewer: Viewer
    window: WindowRow
    before: Any
    after: Any
    """The view when the phase closed, or the current view if it is open."""
    events: list[Event]
    speaker: Speaker
    undone: frozenset[int]
    """All of the game's undone windows."""

    @property
    def title(self) -> Message:
        return window_title(self.game, self.window, self.undone)

    @property
    def is_closed(self) -> bool:
        return self.window.number < self.game.row.window

    def picture(self) -> str:
        return self.game.rules.presenter.draw(self.after, self.speaker, events=self.events)

    def items(self) -> list[Item]:
        """The written report."""
        told = (happenings_of(self.game, self.viewer, n) for n in _windows(self.window.number))
        return [item for each in told for item in items_of(each.moments)]

    def orders(self, most: int | None = None) -> dict[int, list[tuple[Mode, str]]]:
        """Orders by seat: the viewer's own, or everyone's once the game is over."""
        game, found = self.game, defaultdict[int, list[tuple[Mode, str]]](list)
        key = ("orders", self.viewer)
        given = once_for_phase(game, self.window.number, key, lambda: [*self._given()], len)
        for seat, mode, data in given:
            if self.viewer.sees(seat) and (most is None or len(found[seat]) < most):
                found[seat].append((mode, phrase(action_from(game.rules, data), self.speaker)))
        return dict(sorted(found.items()))

    def secrets(self) -> dict[int, list[Panel]]:
        """Each visible seat's private panels at the start of the phase."""
        rules = self.game.rules
        state = rules.load(self.window.checkpoint or {})
        seats = filter(self.viewer.sees, range(len(self.window.players)))
        panels = {seat: rules.presenter.panels(rules.view(state, Viewer(seat))) for seat in seats}
        return {seat: [each for each in own if each.private] for seat, own in panels.items()}

    def _given(self) -> Iterator[tuple[int, Mode, Json]]:
        for step in steps_of(self.game, self.window.number):
            given = step.input
            if given["kind"] == "action":
                yield given["seat"], Mode.LIVE, given["order"]
            elif given["kind"] == "standing":
                yield from ((given["seat"], Mode.STANDING, each) for each in given["orders"])
        for seat, orders in orders_given(self.game, self.viewer, self.window.number).items():
            yield from ((seat, Mode.SEALED, each) for each in orders)


def past_phase(game: LoadedGame, viewer: Viewer, language: str, number: int) -> PastPhase:
    window, rules = window_row(game, number), game.rules
    before, after = view_at(game, viewer, number), view_after(game, viewer, number)
    names = _joined(rules.lexicon(lambda: before), rules.lexicon(lambda: after))
    events = [e for each in _windows(number) for e in happenings_of(game, viewer, each).events]
    speaker = Speaker(language, with_players(names, window.players))
    return PastPhase(game, viewer, window, before, after, events, speaker, undone_windows(game))


def _windows(number: int) -> Sequence[int]:
    """The deal is reported with the first phase."""
    return (0, 1) if number == 1 else (number,)


def _joined(before: Lexicon, after: Lexicon) -> Lexicon:
    """Merge both lexicons, because a card may be revealed or hidden during the phase."""
    joined = {**before, **after}
    for kind, old in before.items():
        if not old.names.keys() <= joined[kind].names.keys():
            joined[kind] = Vocabulary(old.noun, {**old.names, **joined[kind].names}.values())
    return joined
