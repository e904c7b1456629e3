"""One game between random bots, and a sample of its moments for the checks to share."""

import pickle
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cache
from random import Random
from typing import Any, get_args

from app.bots.simulation import Simulation
from app.engine import PUBLIC, REFEREE, Effects, Speaker, Viewer
from app.engine.dice import secret_from_seed
from app.referee.cases import lexicon_for
from app.referee.match import Match

HOSTILE = "<script>&\"'{0}]]>"
NAMES = [HOSTILE, "Zé Maria", "=1+1", "to", "Ann", "Anna", "a;b#c", "7", "🙂", "[b]x.y"]
EVENTS_OF_A_KIND = 30


def clone(value):
    """Several times faster than deepcopy."""
    return pickle.loads(pickle.dumps(value))


@dataclass(frozen=True)
class Variant:
    kind: type
    seats: int
    pace: str | None = None

    def __str__(self):
        return "-".join(str(part) for part in (self.kind.key, self.pace, self.seats) if part)

    def bind(self):
        return self.kind(self.kind.settings_type(**({"pace": self.pace} if self.pace else {})))


def variants_of(kind):
    """Each pace, with the fewest and the most players."""
    pace = kind.settings_type.model_fields.get("pace")
    for each in get_args(pace.annotation) if pace else [None]:
        game = Variant(kind, 0, each).bind()
        sizes = [n for n in range(1, kind.max_players + 1) if not game.seats_fault(n)]
        yield from (Variant(kind, n, each) for n in sorted({sizes[0], sizes[-1]}))


@dataclass
class Moment:
    game: Any
    players: list[str]
    state: Any
    events: list = field(default_factory=list)
    """Those of the step that led here."""

    def __repr__(self):
        return f"<{self.status}>"

    @property
    def status(self):
        return self.game.status(self.state)

    @property
    def living(self):
        return [seat for seat in range(len(self.players)) if seat not in self.status.out]

    @property
    def viewers(self):
        return [PUBLIC, *map(Viewer, range(len(self.players)))]

    def actor(self, rng):
        window = self.status.window
        return rng.choice((window and window.seats) or self.living)

    def view(self, viewer):
        return self.game.view(self.state, viewer)

    def position(self, viewer=REFEREE):
        return self.game.to_position(self.view(viewer), self.players)

    def result(self, viewer=REFEREE):
        return self.game.result(self.view(viewer), self.players)

    def speaker(self, viewer, language="en"):
        return Speaker(language, lexicon_for(self.game, self.state, viewer, self.players))

    def match(self):
        return Match(self.game, clone(self.state), secret_from_seed(1), "salt")

    def after(self, given):
        match = self.match()
        events = match.step(given).events
        return replace(self, state=match.state, events=events)

    def at(self, position):
        fx = Effects.for_window(secret_from_seed(2), "salt", 0)
        state = self.game.from_position(clone(position), self.players, fx)
        return replace(self, state=state, events=[])


@dataclass
class Sample:
    variant: Variant
    simulation: Simulation
    moments: list[Moment]
    """One drawn evenly from each kind of window as it opens, and from each in mid-play."""
    end: Moment
    events: dict[str, list]
    """Drawn evenly from each kind."""


@cache
def sample_of(variant, seed=1):
    game, players, rng = variant.bind(), NAMES[: variant.seats], Random(seed)
    simulation = Simulation(game, ["random"] * variant.seats, seed, all_stand=True, stand_every=3)
    match, met, moments, events = simulation.match, Counter(), {}, defaultdict(list)

    def note(happened, is_opening):
        for event in happened:
            met[event.kind] += 1
            if (place := rng.randrange(met[event.kind])) < EVENTS_OF_A_KIND:
                events[event.kind].insert(place, event)
                del events[event.kind][EVENTS_OF_A_KIND:]
        if window := match.status.window:
            key = (window.name, window.live, is_opening or not window.live)
            met[key] += 1
            if rng.randrange(met[key]) == 0:
                moments[key] = Moment(game, players, clone(match.state), happened)

    last = simulation.recorder.deal
    note(last.events, True)
    for given in simulation.inputs():
        last = simulation.step(given)
        note(last.events, last.turned)
    end = Moment(game, players, match.state, last.events)
    return Sample(variant, simulation, list(moments.values()), end, events)
