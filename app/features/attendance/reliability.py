"""The share of turns that a player has kept, and the least share that a game asks for."""

from collections.abc import Collection
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.features.attendance.models import FormerPlayer
from app.i18n import Message, msg
from app.server.auth.models import Account
from app.server.play import FINISHED, GameRow, LoadedGame, Seat

RECENT_GAMES = 10
SHORTEST_RECORD = 10
"""A shorter record is filled up with kept turns, so one early miss bars nobody for good."""


@dataclass(frozen=True, slots=True)
class TurnRecord:
    kept: int
    missed: int

    @property
    def percent(self) -> int:
        turns = max(self.kept + self.missed, SHORTEST_RECORD)
        return 100 * (turns - self.missed) // turns


def record_of(
    session: Session,
    account_ids: Collection[int],
    seat_ids: Collection[int] = (),
    former_ids: Collection[int] = (),
) -> TurnRecord:
    """Add up the latest games of these accounts, and of these players who had no account."""
    by_game: dict[int, list[tuple[int, int]]] = {}
    for table, is_theirs in (
        (Seat, Seat.account_id.in_(account_ids) | Seat.id.in_(seat_ids)),
        (FormerPlayer, FormerPlayer.account_id.in_(account_ids) | FormerPlayer.id.in_(former_ids)),
    ):
        query = select(GameRow.id, GameRow.status, GameRow.options, table.kept, table.missed)
        query = query.join(table).where(is_theirs, table.kept + table.missed > 0)
        for game_id, status, options, kept, missed in session.execute(query):
            # A share that moves with an anonymous game's public misses would unmask its owner.
            if status == FINISHED or (isinstance(options, dict) and not options.get("anonymous")):
                by_game.setdefault(game_id, []).append((kept, missed))
    recent = [pair for game_id in sorted(by_game)[-RECENT_GAMES:] for pair in by_game[game_id]]
    return TurnRecord(sum(kept for kept, _ in recent), sum(missed for _, missed in recent))


def why_unreliable(game: LoadedGame, account_id: int) -> Message | None:
    if not game.options.least_kept:
        return None
    name = game.session.get_one(Account, account_id).name
    return why_too_few_kept(game, name, record_of(game.session, [account_id]))


def why_too_few_kept(game: LoadedGame, name: str, record: TurnRecord) -> Message | None:
    least = game.options.least_kept or 0
    if record.percent >= least:
        return None
    return msg(
        "This game asks for at least {least}% of turns kept. {name} has {percent}%, with {missed} "
        "missed in recent games. Keeping turns in other games raises the share.",
        least=least,
        name=name,
        percent=record.percent,
        missed=record.missed,
    )
