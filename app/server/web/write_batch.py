"""Saves that arrive together share one transaction, and so one disk sync.

A request leaves the batch, and runs alone, if it is refused, raises, is long to read, or finds its
game locked.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool

from app.engine import Refused
from app.server.play import LoadedGame
from app.server.play.clock import advance
from app.server.play.loaded_game import from_locked_row, lock_free_games
from app.server.play.postponing import Postponed, postponing
from app.server.site import Site
from app.server.web.batcher import Batcher
from app.server.web.context import RequestContext, identify_together

logger = logging.getLogger(__name__)

R = TypeVar("R")
_BATCH_SIZE = 50


@dataclass(frozen=True, slots=True, eq=False)
class _Change:
    ctx: RequestContext
    game_id: int
    apply: Callable[[LoadedGame], Any]

    def run_alone(self) -> Any:
        return self.ctx.change_orders(self.game_id, self.apply)


_Outcome = tuple[Any, bool] | None
"""The result and whether the game is now due, or None if the change must run alone."""


class _WriteBatcher(Batcher[_Change, _Outcome]):
    def __init__(self) -> None:
        super().__init__(_save_all, _BATCH_SIZE)


async def change_in_batch(ctx: RequestContext, game_id: int, apply: Callable[[LoadedGame], R]) -> R:
    """Like `ctx.change_orders`, in a transaction that other saves share."""
    change = _Change(ctx, game_id, apply)
    result: R
    if outcome := await ctx.site.part(_WriteBatcher).submit(change):
        result, is_due = outcome
        if is_due:
            await run_in_threadpool(advance, ctx.site, game_id)
    else:
        result = await run_in_threadpool(change.run_alone)
    return result


def _save_all(changes: list[_Change]) -> list[_Outcome]:
    site, admitted = changes[0].ctx.site, []
    for change in compress(changes, identify_together([each.ctx for each in changes])):
        with suppress(Refused):
            change.ctx.require_caller()
            change.ctx.count_change()
            admitted.append(change)
    outcomes = dict(zip(admitted, _commit(site, admitted), strict=True))
    return [outcomes.get(change) for change in changes]


def _commit(site: Site, changes: list[_Change]) -> list[_Outcome]:
    if not changes:
        return []
    outcomes: list[_Outcome] = []
    try:
        with postponing([]), site.db.write() as session:
            rows = lock_free_games(session, [change.game_id for change in changes])
            for change in changes:
                row = rows.get(change.game_id)
                game = row and change.ctx.admit(from_locked_row(site, session, row))
                outcomes.append((change.apply(game), game.is_due) if game else None)
    except (Refused, Postponed):
        failed = len(outcomes)
        return [*_commit(site, changes[:failed]), None, *_commit(site, changes[failed + 1 :])]
    except Exception:
        logger.warning("a batch of %d saves failed; retrying each alone", len(changes))
        return [None] * len(changes)
    return outcomes
