"""Reads that arrive together share their statements and one thread."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import compress
from typing import Any, TypeVar

from app.server.play import LoadedGame
from app.server.play.frozen_settings import are_rules_loaded
from app.server.play.loaded_game import read_games
from app.server.web.batcher import Batcher
from app.server.web.context import RequestContext, identify_together

R = TypeVar("R")
_BATCH_SIZE = 50


@dataclass(frozen=True, slots=True, eq=False)
class _Read:
    ctx: RequestContext
    game_id: int
    answer: Callable[[LoadedGame], Any]


class _ReadBatcher(Batcher[_Read, Any]):
    def __init__(self) -> None:
        super().__init__(_read_all, _BATCH_SIZE)


async def read_in_batch(
    ctx: RequestContext, game_id: int, answer: Callable[[LoadedGame], R]
) -> R | None:
    """Like `ctx.read_game`, for an `answer` that is quick and changes nothing.

    None means that the caller must read the game alone: it was refused, or raised, or its rules
    are yet to be loaded, which can be slow.
    """
    result: R | None = await ctx.site.part(_ReadBatcher).submit(_Read(ctx, game_id, answer))
    return result


def _read_all(reads: list[_Read]) -> list[Any]:
    site, answers = reads[0].ctx.site, {}
    known = list(compress(reads, identify_together([read.ctx for read in reads])))
    for read in known:
        _ = read.ctx.caller  # Looked up before the session opens.
    with site.db.read() as session:
        rows = read_games(session, {read.game_id for read in known})
        for read in known:
            row = rows.get(read.game_id)
            if row and are_rules_loaded(row.edition):
                # The same error is raised again, and reported, when the game is read alone.
                with suppress(Exception):
                    game = LoadedGame(site, session, row, is_read_only=True)
                    answers[read] = read.answer(read.ctx.admit(game))
    return [answers.get(read) for read in reads]
