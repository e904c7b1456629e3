"""One phase's events and moments, as one viewer may see them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from app.engine import Effects, Event, Json, Refused, Viewer
from app.features.playback.cache import is_worked_out, once_for_phase
from app.features.playback.stored_phases import StoredPhases
from app.i18n import Message, msg
from app.referee.playback import Moment, Playback
from app.server.play import LoadedGame
from app.server.play.history import view_at, visible_events

_EDITED = msg("The moderator changes the position.")
_ROLLED_BACK = msg("The game is rolled back.")
_SETTLED = msg("The map changes.")
_DICE_IN_A_KILOBYTE = 15


@dataclass(frozen=True, slots=True)
class Happenings:
    events: Sequence[Event] = ()
    moments: Sequence[Moment] = ()
    own: frozenset[int] = frozenset()
    """The places in `moments` of what the viewer did live, and so has seen."""
    dice: int = 0
    lasting: int = 0
    """How many of the moments keep their places while the phase goes on."""
    title: Message | None = None
    """None for a phase with no steps. The deal has the first phase's title."""

    @property
    def size(self) -> int:
        return 2 * len(self.events) + self.dice // _DICE_IN_A_KILOBYTE


def happenings_of(game: LoadedGame, viewer: Viewer, number: int) -> Happenings:
    return happenings_in(game, viewer, [number])[number]


def happenings_in(
    game: LoadedGame, viewer: Viewer, numbers: Sequence[int]
) -> dict[int, Happenings]:
    """Like `happenings_of`, with two statements at most for all of these phases."""
    new = [number for number in numbers if not is_worked_out(game, number, viewer)]
    stored = StoredPhases(game, viewer, new or numbers)

    def work(number: int) -> Happenings:
        # Another request may have pushed a phase out of the cache meanwhile.
        return _work_out(stored if number in new else StoredPhases(game, viewer, [number]), number)

    return {
        number: once_for_phase(game, number, viewer, partial(work, number), lambda each: each.size)
        for number in numbers
    }


def view_after(game: LoadedGame, viewer: Viewer, number: int) -> Any:
    """The view when that phase closed, or the current view if it is open."""
    return view_at(game, viewer, number + 1) if number < game.row.window else game.view(viewer)


def _work_out(stored: StoredPhases, number: int) -> Happenings:
    game, viewer, steps = stored.game, stored.viewer, stored.steps[number]
    if not steps:
        return Happenings()
    if number == 0:
        # The deal has no map before it, so it is reported but not animated.
        dealt = [each for step in steps for each in visible_events(step.events, viewer)]
        describe = game.rules.presenter.describe
        told = [_addressed(Moment(each, describe(each)), viewer) for each in dealt]
        return Happenings(dealt, told, title=stored.title(1))
    playback = Playback(game.rules, stored.view_at(number), len(game.seats))
    events: list[Event] = []
    live: set[int] = set()
    played = 0
    for step in steps:
        heard = visible_events(step.events, viewer)
        events += heard
        if step.input["kind"] == "action" and step.input["seat"] == viewer.seat:
            live.update(map(id, heard))
        if step.input["kind"] == "edit":
            playback.play(events[played:])
            played = len(events)
            # Later rules may refuse an old position. The final jump corrects the map.
            with suppress(Refused):
                playback.jump_to(_edited_view(game, viewer, step.input), _EDITED)
    playback.play(events[played:])
    lasting = len(playback.moments)
    is_undone = steps[-1].input["kind"] == "rollback"
    playback.jump_to(stored.view_at(number + 1), _ROLLED_BACK if is_undone else _SETTLED)
    own = frozenset(
        place
        for place, each in enumerate(playback.moments)
        if (id(each.event) in live and each.cue.seat == viewer.seat)
        or (place >= lasting and len(live) == len(events) > 0)
    )
    dice = sum(len(step.rolled) for step in steps)
    moments = [_addressed(each, viewer) for each in playback.moments]
    return Happenings(events, moments, own, dice, lasting, stored.title(number))


def _addressed(moment: Moment, viewer: Viewer) -> Moment:
    """A secret says "you". Someone else who may read it, as after the end, is told who that is."""
    to = moment.event.to if moment.event else None
    if not to or viewer.seat in to:
        return moment
    lines = [
        replace(line, text=msg("To {seats:player}: {text}", seats=to, text=line.text))
        for line in moment.lines
    ]
    return replace(moment, lines=lines)


def _edited_view(game: LoadedGame, viewer: Viewer, edit: Json) -> Any:
    """Only its map is used, so the draws that fill the decks need not be the real ones."""
    fx = Effects.for_window(b"", "", 0)
    return game.rules.view(game.rules.from_position(edit["position"], edit["players"], fx), viewer)
