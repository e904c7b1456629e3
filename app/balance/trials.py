"""Asking for a trial, stopping it, and reading its figures."""

from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.balance.figures import Balance, balance_of
from app.balance.jobs import BalanceSettings
from app.balance.tables import DONE, PLAYING, WAITING, Trial
from app.engine import Refused, Speaker
from app.i18n import msg
from app.play.editions import rules_of
from app.play.room import Room
from app.play.seating import require_open
from app.problems import Conflict
from app.workshop.samples import names_in

USUAL_GAMES = 100
LONGEST_QUEUE = 20


class TrialOut(BaseModel):
    status: Literal["waiting", "playing", "done", "failed"]
    players: int
    games: int = Field(description="Asked for. The time limit may stop it sooner.")
    played: int
    outdated: bool = Field(description="Whether the game's settings have changed since")
    balance: Balance | None = Field(description="Of the games played so far")


def ask(room: Room, account_id: int, games: int | None, players: int | None) -> None:
    require_open(room)
    session, most = room.session, room.site.settings(BalanceSettings).balance_games
    games = min(USUAL_GAMES, most) if games is None else games
    players = (room.options.seats or room.rules.max_players) if players is None else players
    if not 1 <= games <= most:
        raise Refused(msg("A test plays 1 to {n} games.", n=most))
    if fault := room.rules.seats_fault(players):
        raise Refused(fault)
    unfinished = Trial.status.in_([WAITING, PLAYING])
    queue = session.execute(select(Trial.game_id, Trial.account_id).where(unfinished)).all()
    if any(each.game_id == room.id or each.account_id == account_id for each in queue):
        raise Conflict(msg("You have a test under way. Wait for it, or stop it."))
    if len(queue) >= LONGEST_QUEUE:
        raise Conflict(msg("Too many tests are waiting. Try again later."))
    if last := session.get(Trial, room.id):
        session.delete(last)
        session.flush()
    asked = {"players": players, "games": games, "asked_at": room.now}
    session.add(Trial(game_id=room.id, account_id=account_id, edition=room.row.edition, **asked))
    session.flush()


def stop(room: Room) -> None:
    """The games played so far stay."""
    trial = room.session.get(Trial, room.id, with_for_update=True)
    if trial and trial.status in (WAITING, PLAYING):
        trial.status, trial.slot, trial.runner = DONE, None, None


def trial_of(room: Room, language: str) -> TrialOut | None:
    trial = room.session.get(Trial, room.id)
    if trial is None:
        return None
    speaker = Speaker(language, names_in(rules_of(room.session, trial.edition)))
    return TrialOut.model_validate(
        {
            **{key: getattr(trial, key) for key in ("status", "players", "games")},
            "played": len(trial.outcomes),
            "outdated": trial.edition != room.row.edition,
            "balance": balance_of(trial.outcomes, speaker) if trial.outcomes else None,
        }
    )
