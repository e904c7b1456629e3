"""Small changes that arrive together share one transaction, and so one wait for the disk."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool

from app.engine import Refused
from app.identity.credentials import holders
from app.play.room import Room, held, lock_free_games
from app.site import Site
from app.web.batching import Batcher
from app.web.visits import Visit

R = TypeVar("R")

_AT_A_TIME = 50


@dataclass(frozen=True, slots=True, eq=False)
class _Job:
    visit: Visit
    game_id: int
    change: Callable[[Room], Any]


async def change_together(visit: Visit, game_id: int, change: Callable[[Room], R]) -> R:
    """As `with visit.locked(game_id) as room: change(room)`, and returns once it is committed.

    `change` may be undone and run again, so it must roll no dice. It must not return None.
    """
    site = visit.site
    if _Job not in site.parts:
        site.parts[_Job] = Batcher(partial(_identify_and_commit, site), _AT_A_TIME)
    result: R | None = await site.parts[_Job].submit(_Job(visit, game_id, change))
    return await run_in_threadpool(_alone, visit, game_id, change) if result is None else result


def _alone(visit: Visit, game_id: int, change: Callable[[Room], R]) -> R:
    with visit.locked(game_id) as room:
        return change(room)


def _identify_and_commit(site: Site, jobs: list[_Job]) -> list[Any]:
    """None for a job that must go alone: it was refused, or would have kept the others waiting."""
    accounts = holders(site, {job.visit.credential[0] for job in jobs if job.visit.credential})
    known = []
    for job in jobs:
        if job.visit.credential and (account := accounts.get(job.visit.credential)):
            job.visit.account = account
            with suppress(Refused):
                job.visit.pay_for_change()
                known.append(job)
    results = dict(zip(known, _commit(site, known), strict=True))
    return [results.get(job) for job in jobs]


def _commit(site: Site, jobs: list[_Job]) -> list[Any]:
    results: list[Any] = []
    try:
        if jobs:
            with site.db.write() as session:
                rows = lock_free_games(session, [job.game_id for job in jobs])
                for job in jobs:
                    row = rows.get(job.game_id)
                    room = row and job.visit.admit(held(site, session, row))
                    results.append(room and job.change(room))
    except Refused:
        failed = len(results)
        return [*_commit(site, jobs[:failed]), None, *_commit(site, jobs[failed + 1 :])]
    except Exception:
        # Alone, the fault is raised again in the request that has it.
        return [None] * len(jobs)
    return results
