"""Shares of wins and lengths of games, with 95% intervals."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import sqrt
from statistics import NormalDist, fmean, median, stdev

from pydantic import BaseModel, Field

from app.engine import Json, Speaker
from app.i18n import Message, msg

LOPSIDED = 1.5
_Z = NormalDist().inv_cdf(0.975)
_MOST_BARS = 8
_TITLES = {
    "seat": msg("Seat"),
    "objective": msg("Objective"),
    "house": msg("House"),
    "character": msg("Character"),
    "side": msg("Side"),
}


class Share(BaseModel):
    label: str
    played: int
    wins: int
    rate: float
    low: float = Field(description="With `high`, the rate's 95% Wilson interval")
    high: float
    times: float = Field(description="The rate as a multiple of the even one")


class Group(BaseModel):
    kind: str = Field(examples=["seat", "objective", "house", "character"])
    title: str
    shares: list[Share]


class Length(BaseModel):
    """In turns."""

    mean: float
    low: float = Field(description="With `high`, the mean's 95% normal interval")
    high: float
    median: float
    bars: list[tuple[int, int, int]] = Field(description="From, to, and the number of games")


class Balance(BaseModel):
    games: int
    unfinished: int = Field(description="Cut off at the turn limit, with no winner")
    even: float = Field(description="Every seat's rate of wins, were they shared evenly")
    groups: list[Group]
    length: Length


def wilson(wins: int, played: int) -> tuple[float, float]:
    centre = wins + _Z**2 / 2
    margin = _Z * sqrt(wins * (played - wins) / played + _Z**2 / 4)
    scale = played + _Z**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)


def balance_of(outcomes: Sequence[Json], speaker: Speaker) -> Balance:
    """Needs at least one outcome. A shared victory is a win for each winner."""
    results: defaultdict[str, defaultdict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    for outcome in outcomes:
        for seat, traits in enumerate(outcome["traits"]):
            for kind, label in {"seat": str(seat + 1), **traits}.items():
                name = label if isinstance(label, str) else speaker.say(Message(**label))
                results[kind][name].append(seat in outcome["winners"])
    even = fmean(won for seat in results["seat"].values() for won in seat)
    groups = []
    for kind, by_label in results.items():
        shares = [_share(label, won, even) for label, won in by_label.items()]
        if kind != "seat":
            shares.sort(key=lambda share: (-share.rate, share.label))
        groups.append(Group(kind=kind, title=speaker.say(_TITLES.get(kind, kind)), shares=shares))
    return Balance(
        games=len(outcomes),
        unfinished=sum(not outcome["finished"] for outcome in outcomes),
        even=even,
        groups=groups,
        length=_length([outcome["turns"] for outcome in outcomes]),
    )


def _share(label: str, won: list[bool], even: float) -> Share:
    wins, played = sum(won), len(won)
    rate, (low, high) = wins / played, wilson(wins, played)
    times = rate / even if even else 0
    return Share(label=label, played=played, wins=wins, rate=rate, low=low, high=high, times=times)


def _length(turns: list[int]) -> Length:
    mean = fmean(turns)
    margin = _Z * stdev(turns) / sqrt(len(turns)) if len(turns) > 1 else 0
    low, high = max(0, mean - margin), mean + margin
    return Length(mean=mean, low=low, high=high, median=median(turns), bars=list(_bars(turns)))


def _bars(turns: list[int]) -> Iterator[tuple[int, int, int]]:
    least = min(turns)
    width = (max(turns) - least) // _MOST_BARS + 1
    counts = Counter((each - least) // width for each in turns)
    for bar in range(max(counts) + 1):
        yield least + bar * width, least + (bar + 1) * width - 1, counts[bar]
