"""Runs the queue of trials. Progress is in the database, so any process can continue one."""

import json
import secrets
import threading
from contextlib import suppress
from datetime import timedelta
from queue import SimpleQueue

from pydantic import Field
from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError

from app.engine import Json
from app.features.balance.models import DONE, FAILED, PLAYING, WAITING, Trial
from app.server.db import skip_on_error
from app.server.play.models import FrozenSettings
from app.server.site import Site
from app.server.subprocesses.launcher import launch
from app.settings import Environment

ABANDONED_AFTER = timedelta(seconds=20)


class BalanceSettings(Environment):
    balance_games: int = Field(500, ge=1, le=5000)
    balance_seconds: float = Field(300, gt=0)
    balance_jobs: int = Field(1, ge=1)


class Runner:
    """A subprocess that plays one trial's games."""

    def __init__(self) -> None:
        self.name = secrets.token_hex(8)
        self._outcomes: SimpleQueue[Json] = SimpleQueue()

    def start(self, task: Json) -> None:
        self._process = launch("app.features.balance.simulator")
        self._reader = threading.Thread(target=self._read_output, args=[task], daemon=True)
        self._reader.start()

    def _read_output(self, task: Json) -> None:
        with suppress(OSError), self._process as child:
            assert child.stdin and child.stdout
            child.stdin.write(json.dumps(task).encode())
            child.stdin.close()
            for line in child.stdout:
                if line.endswith(b"\n"):
                    self._outcomes.put(json.loads(line))

    @property
    def exit_code(self) -> int | None:
        """None until all of the subprocess's output has been read."""
        return None if self._reader.is_alive() else self._process.wait()

    def take(self) -> list[Json]:
        return [self._outcomes.get() for _ in range(self._outcomes.qsize())]

    def stop(self) -> None:
        self._process.kill()
        self._reader.join()


class Runners(dict[int, Runner]):
    """This process's runners, by game id."""


def run_trials(site: Site) -> None:
    runners = site.part(Runners)
    for game_id in list(runners):
        # Removed first, so that if saving fails the trial restarts from its last save.
        runner, continues = runners.pop(game_id), False
        try:
            with skip_on_error(f"the trial of game {game_id}"):
                continues = _save(site, game_id, runner)
        finally:
            if continues:
                runners[game_id] = runner
            else:
                runner.stop()
    is_abandoned = (Trial.status == PLAYING) & (Trial.seen_at < site.now() - ABANDONED_AFTER)
    with site.db.read() as session:
        startable = select(Trial.game_id).where((Trial.status == WAITING) | is_abandoned)
        if session.scalar(startable.limit(1)) is None:
            return
    with site.db.write() as session:
        released = {"status": WAITING, "slot": None, "runner": None}
        session.execute(update(Trial).where(is_abandoned).values(released))
    # Another process may take the same slot first.
    with suppress(IntegrityError):
        _start_next(site, runners)


def _save(site: Site, game_id: int, runner: Runner) -> bool:
    """Store the runner's new outcomes, and return whether it should continue."""
    code, limits = runner.exit_code, site.part(BalanceSettings)
    with site.db.write() as session:
        trial = session.get(Trial, game_id, with_for_update=True)
        if trial is None or trial.runner != runner.name:
            return False
        now = site.now()
        trial.seconds += (now - (trial.seen_at or now)).total_seconds()
        trial.outcomes, trial.seen_at = [*trial.outcomes, *runner.take()], now
        if code is None and trial.seconds < limits.balance_seconds:
            return True
        # Death by a signal means that the server is stopping. The next server continues the trial.
        is_interrupted = code is not None and code < 0 and trial.seconds < limits.balance_seconds
        trial.status = WAITING if is_interrupted else FAILED if code else DONE
        trial.slot = trial.runner = None
        return False


def _start_next(site: Site, runners: Runners) -> None:
    limits, runner = site.part(BalanceSettings), Runner()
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
