"""Small requests that arrive together share their statements, and one wait for the disk.

A batch gives None for a request that must go alone: it was refused, it raised an error, or it
would have kept the others waiting. Alone, it ends as any other request would.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool

from app.engine import Refused
from app.identity.credentials import holders
from app.play.room import Room, held, lock_free_games, read_games
from app.site import Site
from app.web.batching import Batcher
from app.web.visits import Visit

R = TypeVar("R")

_AT_A_TIME = 50


@dataclass(frozen=True, slots=True, eq=False)
class _Job:
    visit: Visit
    game_id: int
    work: Callable[[Room], Any]


class _Batchers:
    def __init__(self, site: Site) -> None:
        self.reads = Batcher(partial(_read_all, site), _AT_A_TIME)
        self.changes = Batcher(partial(_change_all, site), _AT_A_TIME)


def _batchers(site: Site) -> _Batchers:
    found: _Batchers = site.parts.get(_Batchers) or site.parts.setdefault(
        _Batchers, _Batchers(site)
    )
    return found


async def read_together(visit: Visit, game_id: int, look: Callable[[Room], R]) -> R:
    """As `with visit.reading(game_id) as room: return look(room)`."""
    result: R | None = await _batchers(visit.site).reads.submit(_Job(visit, game_id, look))
    if result is None:
        return await run_in_threadpool(_alone, visit.reading(game_id), look)
    return result


async def change_together(visit: Visit, game_id: int, change: Callable[[Room], R]) -> R:
    """As with `visit.locked`, it returns once the change is committed.

    `change` may be undone and run again, so it must roll no dice. It must not return None.
    """
    result: R | None = await _batchers(visit.site).changes.submit(_Job(visit, game_id, change))
    if result is None:
        return await run_in_threadpool(_alone, visit.locked(game_id), change)
    return result


def _alone(opening: AbstractContextManager[Room], work: Callable[[Room], R]) -> R:
    with opening as room:
        return work(room)


def _identified(site: Site, jobs: list[_Job]) -> list[_Job]:
    """Those whose caller is now known, if only as a visitor."""
    accounts = holders(site, {job.visit.credential[0] for job in jobs if job.visit.credential})
    known = [job for job in jobs if not job.visit.credential or job.visit.credential in accounts]
    for job in known:
        job.visit.account = job.visit.credential and accounts[job.visit.credential]
    return known


def _read_all(site: Site, jobs: list[_Job]) -> list[Any]:
    known, results = _identified(site, jobs), {}
    with site.db.read() as session:
        rows = read_games(session, [job.game_id for job in known])
        for job in known:
            with suppress(Exception):
                results[job] = job.work(job.visit.admit(Room(site, session, rows[job.game_id])))
    return [results.get(job) for job in jobs]


def _change_all(site: Site, jobs: list[_Job]) -> list[Any]:
    paid = []
    for job in _identified(site, jobs):
        with suppress(Refused):
            job.visit.require_caller()
            job.visit.pay_for_change()
            paid.append(job)
    results = dict(zip(paid, _commit(site, paid), strict=True))
    return [results.get(job) for job in jobs]


def _commit(site: Site, jobs: list[_Job]) -> list[Any]:
    if not jobs:
        return []
    results: list[Any] = []
    try:
        with site.db.write() as session:
            rows = lock_free_games(session, [job.game_id for job in jobs])
            for job in jobs:
                row = rows.get(job.game_id)
                results.append(row and job.work(job.visit.admit(held(site, session, row))))
    except Refused:
        failed = len(results)
        return [*_commit(site, jobs[:failed]), None, *_commit(site, jobs[failed + 1 :])]
    except Exception:
        return [None] * len(jobs)
    return results
