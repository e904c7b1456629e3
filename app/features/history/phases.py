"""One phase as one reader may look back on it."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from app.engine import Event, Json, Lexicon, Mode, Panel, Speaker, Viewer, Vocabulary, with_players
from app.i18n import Message
from app.orders import action_from, phrase
from app.server.play.history import events_of, orders_given, steps_of, view_at, window_row
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import WindowRow


@dataclass(frozen=True, slots=True)
class Past:
    game: LoadedGame
    viewer: Viewer
    window: WindowRow
    after: Any
    """The view as it closed, or as it stands if it is open."""
    events: list[Event]
    speaker: Speaker

    @property
    def title(self) -> Message:
        return self.game.phase_title(self.window.name, self.window.turn)

    @property
    def is_closed(self) -> bool:
        return self.window.number < self.game.row.window

    def picture(self) -> str:
        return self.game.rules.presenter.draw(self.after, self.speaker, events=self.events)

    def orders(self) -> dict[int, list[tuple[Mode, str]]]:
        """By seat: the reader's own, and everyone's once the game is over."""
        found = defaultdict(list)
        for seat, mode, data in self._given():
            if self.viewer.sees(seat):
                found[seat].append((mode, phrase(action_from(self.game.rules, data), self.speaker)))
        return dict(sorted(found.items()))

    def secrets(self) -> dict[int, list[Panel]]:
        """By seat, what it alone saw as the phase opened."""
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


def past_phase(game: LoadedGame, viewer: Viewer, language: str, number: int) -> Past:
    window, rules = window_row(game, number), game.rules
    after = view_at(game, viewer, number + 1) if number < game.row.window else game.view(viewer)
    names = _joined(
        rules.lexicon(lambda: view_at(game, viewer, number)), rules.lexicon(lambda: after)
    )
    events = events_of(game, viewer, number)
    if number == 1:
        events = events_of(game, viewer, 0) + events
    speaker = Speaker(language, with_players(names, window.players))
    return Past(game, viewer, window, after, events, speaker)


def _joined(before: Lexicon, after: Lexicon) -> Lexicon:
    """A card may have come into sight during the phase, or have left it."""
    joined = {**before, **after}
    for kind, old in before.items():
        if not old.names.keys() <= joined[kind].names.keys():
            joined[kind] = Vocabulary(old.noun, {**old.names, **joined[kind].names}.values())
    return joined
