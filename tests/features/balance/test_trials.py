import pytest

from app.features.balance import tasks
from app.features.balance.models import Trial
from app.features.balance.tasks import BalanceSettings, Runners, tend
from tests.support.servers import wait_for


class Puppet:
    """In place of a child, for tests of the queue alone."""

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
def children(monkeypatch, site):
    monkeypatch.setattr(tasks, "Runner", Puppet)
    return site.part(Runners)


def ask(who, expect=202, **body):
    game = who.post("/games", game="forum-war", title="Mine", settings={"seats": 2}).json()
    path = f"/games/{game['id']}/balance"
    who.post(path, expect=expect, **body)
    return game["id"], path


def test_a_child_plays_the_games_own_settings(site, new_table):
    table = new_table(players=0, start=False, seats=2, objectives=["territories 5"])
    mod, path = table.moderator, f"{table.path}/balance"
    assert "Waiting for its turn" in mod.submit(path, games="3", players="2")
    wait_for(lambda: tend(site) or mod.get(path).json()["status"] in ("done", "failed"))
    trial = mod.get(path).json()
    (objective,) = trial["balance"]["groups"][1]["shares"]
    assert (trial["status"], trial["played"], objective["wins"]) == ("done", 3, 3)
    assert "5 territories" in objective["label"]
    assert objective["label"] in mod.page(path)
    assert objective["label"] in mod.get(f"{path}.svg").text


@pytest.mark.both_databases
def test_a_trial_goes_on_after_a_restart(site, clock, person, children):
    game, path = ask(person("Ana"), games=2)
    tend(site)
    children[game].play()
    clock.advance(seconds=5)
    tend(site)
    children.clear()
    clock.advance(hours=1)
    tend(site)
    child = children[game]
    assert (child.task["first"], child.task["seconds"]) == (1, 295)
    child.play()
    child.exit_code = 0
    tend(site)
    trial = person("Ana").get(path).json()
    assert (trial["status"], trial["played"], children) == ("done", 2, {})


@pytest.mark.both_databases
def test_trials_take_turns_and_stop_in_time(site, clock, person, children):
    site.parts[BalanceSettings] = BalanceSettings(balance_seconds=10)
    (first, _), (second, path) = ask(person("Ana")), ask(person("Bruno"))
    ask(person("Ana"), expect=409)
    tend(site)
    tend(site)
    (child,) = children.values()
    assert list(children) == [first]
    clock.advance(seconds=10)
    tend(site)
    assert child.stopped and list(children) == [second]
    child = children[second]
    person("Bruno").delete(path)
    tend(site)
    assert child.stopped and not children


def test_a_crash_is_not_tried_again(site, person, children):
    game, _ = ask(person("Ana"))
    tend(site)
    children[game].exit_code = 1
    tend(site)
    with site.db.read() as session:
        assert (session.get(Trial, game).status, children) == ("failed", {})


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
