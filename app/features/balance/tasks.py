"""The queue of trials. All progress is in the database, so any process can take one up."""

from contextlib import suppress
from datetime import timedelta

from pydantic import Field
from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError

from app.features.balance.models import DONE, FAILED, PLAYING, WAITING, Trial
from app.features.balance.runner import Runner
from app.server.play.models import FrozenSettings
from app.server.site import Site
from app.settings import Environment

ABANDONED_AFTER = timedelta(seconds=20)


class BalanceSettings(Environment):
    balance_games: int = Field(500, ge=1, le=5000)
    balance_seconds: float = Field(300, gt=0)
    balance_jobs: int = Field(1, ge=1)


class Runners(dict[int, Runner]):
    """This process's children, by game."""


def tend(site: Site) -> None:
    runners = site.part(Runners)
    for game_id in list(runners):
        # Taken off the list first: if saving fails, the trial goes on from what was saved.
        runner, goes_on = runners.pop(game_id), False
        try:
            goes_on = _save(site, game_id, runner)
        finally:
            if goes_on:
                runners[game_id] = runner
            else:
                runner.stop()
    is_abandoned = (Trial.status == PLAYING) & (Trial.seen_at < site.now() - ABANDONED_AFTER)
    with site.db.read() as session:
        wanting = select(Trial.game_id).where((Trial.status == WAITING) | is_abandoned)
        if session.scalar(wanting.limit(1)) is None:
            return
    with site.db.write() as session:
        released = {"status": WAITING, "slot": None, "runner": None}
        session.execute(update(Trial).where(is_abandoned).values(released))
    # Another process may take the same slot first.
    with suppress(IntegrityError):
        _start_next(site, runners)


def _save(site: Site, game_id: int, runner: Runner) -> bool:
    """Whether the child should go on."""
    code, limits = runner.exit_code, site.settings(BalanceSettings)
    with site.db.write() as session:
        trial = session.get(Trial, game_id, with_for_update=True)
        if trial is None or trial.runner != runner.name:
            return False
        now = site.now()
        trial.seconds += (now - (trial.seen_at or now)).total_seconds()
        trial.outcomes, trial.seen_at = [*trial.outcomes, *runner.take()], now
        if code is None and trial.seconds < limits.balance_seconds:
            return True
        # A signal is the operator's, who is stopping the server. The next one goes on.
        is_interrupted = code is not None and code < 0 and trial.seconds < limits.balance_seconds
        trial.status = WAITING if is_interrupted else FAILED if code else DONE
        trial.slot = trial.runner = None
        return False


def _start_next(site: Site, runners: Runners) -> None:
    limits, runner = site.settings(BalanceSettings), Runner()
    with site.db.write() as session:
        taken = session.scalars(select(Trial.slot).where(Trial.slot.is_not(None))).all()
        free = [slot for slot in range(limits.balance_jobs) if slot not in taken]
        queue = select(Trial).filter_by(status=WAITING).order_by(Trial.asked_at, Trial.game_id)
        trial = session.scalar(queue.limit(1).with_for_update(skip_locked=True))
        if trial is None or not free or trial.game_id in runners:
            return
        trial.status, trial.slot = PLAYING, free[0]
        trial.runner, trial.seen_at = runner.name, site.now()
        edition = session.get_one(FrozenSettings, trial.edition)
    runner.start(
        {
            "game": edition.game,
            "settings": edition.settings,
            "players": trial.players,
            "first": len(trial.outcomes),
            "games": trial.games,
            "seconds": limits.balance_seconds - trial.seconds,
        }
    )
    runners[trial.game_id] = runner
