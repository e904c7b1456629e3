"""Long posts are read with no lock held, and what each message replays is bounded."""

from datetime import UTC, datetime

from app.engine import Mode
from app.features.forum.incoming.changes import Change
from app.features.forum.incoming.history import MOST_STEPS, Step, _steps_to_keep
from app.games.forum_war.actions import Deploy
from tests.features.forum.test_paste import confirm, pasted, preview  # noqa: F401
from tests.support.locks import work as work

JUNK = "\n".join([("move" + " a" * 250)[:495]] * 30)
POST = f"Orders:\nattack 1 Brasil > Colombia\n{JUNK}"


def test_a_long_post(bridge, work):
    _, told = bridge.post("Ana", POST)
    assert bridge.orders("Ana") == ["attack brasil colombia 1"] and told.count("I attack") >= 1
    assert work.free > 10 * work.locked


def test_a_long_pasted_post(pasted, work):  # noqa: F811
    found = {"phase": pasted.table.read()["phase"]["id"], "serial": 0}
    posts = [{"seat": 0, "text": POST, "key": "a" * 64}]
    confirm(pasted, found, posts=posts)
    assert pasted.orders("Ana") == ["attack brasil colombia 1"] and work.free > 10 * work.locked
    confirm(pasted, {**found, "serial": 1}, posts=posts * 10, expect=413)


def test_long_lists_keep_fewer_steps():
    def steps(orders):
        change = Change(clears=True, given=[Deploy(territory="brasil")] * orders)
        return [Step("a", datetime(2027, 1, 1, tzinfo=UTC), {Mode.SEALED: change})] * 80

    assert (_steps_to_keep(steps(20)), _steps_to_keep(steps(200))) == (MOST_STEPS, 6)
