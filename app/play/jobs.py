"""Work that the worker repeats. Every process may run it, so each job locks what it takes."""

from collections.abc import Callable
from dataclasses import dataclass

from app.site import Site

Work = Callable[[Site], object]


@dataclass(frozen=True, slots=True)
class Job:
    work: Work
    seconds: float


JOBS: list[Job] = []


def every(seconds: float, threads: int = 1) -> Callable[[Work], Work]:
    """With several `threads`, a run that is slow holds up only its own."""

    def register(work: Work) -> Work:
        JOBS.extend([Job(work, seconds)] * threads)
        return work

    return register
