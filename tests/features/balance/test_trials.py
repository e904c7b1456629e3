import pytest

from app.features.balance import tasks
from app.features.balance.models import Trial
from app.features.balance.tasks import BalanceSettings, Runners, run_trials
from tests.support.servers import wait_for


class FakeRunner:
    """Replaces the subprocess, for tests of the queue alone."""

    def __init__(self):
        self.name, self.exit_code, self.stopped, self.ready = str(id(self)), None, False, []

    def start(self, task):
        self.task = task

    def play(self):
        self.ready.append({"turns": 3, "winners": [0], "finished": True, "traits": [{}, {}]})

    def take(self):
        taken, self.ready = self.ready, []
        return taken

    def stop(self):
        self.stopped = True


@pytest.fixture
def runners(monkeypatch, site):
    monkeypatch.setattr(tasks, "Runner", FakeRunner)
    return site.part(Runners)


def ask(who, expect=202, **body):
    game = who.post("/games", game="forum-war", title="Mine", settings={"seats": 2}).json()
    path = f"/games/{game['id']}/balance"
    who.post(path, expect=expect, **body)
    return game["id"], path


def test_a_subprocess_plays_the_games_own_settings(site, new_table):
    table = new_table(players=0, start=False, seats=2, objectives=["territories 5"])
    mod, path = table.moderator, f"{table.path}/balance"
    assert "Waiting for its turn" in mod.submit(path, games="3", players="2")
    wait_for(lambda: run_trials(site) or mod.get(path).json()["status"] in ("done", "failed"))
    trial = mod.get(path).json()
    (objective,) = trial["balance"]["groups"][1]["shares"]
    assert (trial["status"], trial["played"], objective["wins"]) == ("done", 3, 3)
    assert "5 territories" in objective["label"]
    assert objective["label"] in mod.page(path)
    assert objective["label"] in mod.get(f"{path}.svg").text


@pytest.mark.both_databases
def test_a_trial_goes_on_after_a_restart(site, clock, person, runners):
    game, path = ask(person("Ana"), games=2)
    run_trials(site)
    runners[game].play()
    clock.advance(seconds=5)
    run_trials(site)
    runners.clear()
    clock.advance(hours=1)
    run_trials(site)
    runner = runners[game]
    assert (runner.task["first"], runner.task["seconds"]) == (1, 295)
    runner.play()
    runner.exit_code = 0
    run_trials(site)
    trial = person("Ana").get(path).json()
    assert (trial["status"], trial["played"], runners) == ("done", 2, {})


@pytest.mark.both_databases
def test_trials_take_turns_and_stop_in_time(site, clock, person, runners):
    site.parts[BalanceSettings] = BalanceSettings(balance_seconds=10)
    (first, _), (second, path) = ask(person("Ana")), ask(person("Bruno"))
    ask(person("Ana"), expect=409)
    run_trials(site)
    run_trials(site)
    (runner,) = runners.values()
    assert list(runners) == [first]
    clock.advance(seconds=10)
    run_trials(site)
    assert runner.stopped and list(runners) == [second]
    runner = runners[second]
    person("Bruno").delete(path)
    run_trials(site)
    assert runner.stopped and not runners


def test_a_crash_is_not_tried_again(site, person, runners):
    game, _ = ask(person("Ana"))
    run_trials(site)
    runners[game].exit_code = 1
    run_trials(site)
    with site.db.read() as session:
        assert (session.get(Trial, game).status, runners) == ("failed", {})


def test_only_the_moderator_of_an_open_game_may_ask_within_the_limits(new_table):
    table = new_table(start=False)
    mod, path = table.moderator, f"{table.path}/balance"
    table.players[0].post(path, expect=403)
    table.players[0].get(path, expect=403)
    for body in ({"games": 0}, {"games": 501}, {"players": 1}, {"players": 10**12}):
        mod.post(path, expect=422, **body)
    assert 'value="9999"' in mod.submit(path, expect=422, games="9999")
    mod.post(f"{table.path}/start")
    mod.post(path, expect=409)


def test_a_trial_that_cannot_be_saved_does_not_stop_the_others(site, person, runners):
    site.parts[BalanceSettings] = BalanceSettings(balance_jobs=2)
    (first, _), (second, path) = ask(person("Ana")), ask(person("Bruno"))
    run_trials(site)
    run_trials(site)
    runners[first].ready = None
    runners[second].play()
    run_trials(site)
    assert list(runners) == [second] and person("Bruno").get(path).json()["played"] == 1
