"""Asking for a trial, stopping it, and reading its figures."""

from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import select

from app.engine import Refused, Speaker
from app.features.balance.figures import Balance, balance_of
from app.features.balance.models import DONE, PLAYING, WAITING, Trial
from app.features.balance.tasks import BalanceSettings
from app.features.game_settings.samples import names_in
from app.i18n import msg
from app.problems import Conflict
from app.server.play.frozen_settings import rules_of
from app.server.play.loaded_game import LoadedGame
from app.server.play.seats import require_open

USUAL_GAMES = 100
LONGEST_QUEUE = 20


class TrialOut(BaseModel):
    status: Literal["waiting", "playing", "done", "failed"]
    players: int
    games: int = Field(description="Asked for. The time limit may stop it sooner.")
    played: int
    outdated: bool = Field(description="Whether the game's settings have changed since")
    balance: Balance | None = Field(description="Of the games played so far")


def ask(game: LoadedGame, account_id: int, games: int | None, players: int | None) -> None:
    require_open(game)
    session, most = game.session, game.site.settings(BalanceSettings).balance_games
    games = min(USUAL_GAMES, most) if games is None else games
    players = (game.options.seats or game.rules.max_players) if players is None else players
    if not 1 <= games <= most:
        raise Refused(msg("A test plays 1 to {n} games.", n=most))
    if fault := game.rules.seats_fault(players):
        raise Refused(fault)
    unfinished = Trial.status.in_([WAITING, PLAYING])
    queue = session.execute(select(Trial.game_id, Trial.account_id).where(unfinished)).all()
    if any(each.game_id == game.id or each.account_id == account_id for each in queue):
        raise Conflict(msg("You have a test under way. Wait for it, or stop it."))
    if len(queue) >= LONGEST_QUEUE:
        raise Conflict(msg("Too many tests are waiting. Try again later."))
    if last := session.get(Trial, game.id):
        session.delete(last)
        session.flush()
    asked = {"players": players, "games": games, "asked_at": game.now}
    session.add(Trial(game_id=game.id, account_id=account_id, edition=game.row.edition, **asked))
    session.flush()


def stop(game: LoadedGame) -> None:
    """The games played so far stay."""
    trial = game.session.get(Trial, game.id, with_for_update=True)
    if trial and trial.status in (WAITING, PLAYING):
        trial.status, trial.slot, trial.runner = DONE, None, None


def trial_of(game: LoadedGame, language: str) -> TrialOut | None:
    trial = game.session.get(Trial, game.id)
    if trial is None:
        return None
    speaker = Speaker(language, names_in(rules_of(game.session, trial.edition)))
    return TrialOut.model_validate(
        {
            **{key: getattr(trial, key) for key in ("status", "players", "games")},
            "played": len(trial.outcomes),
            "outdated": trial.edition != game.row.edition,
            "balance": balance_of(trial.outcomes, speaker) if trial.outcomes else None,
        }
    )
