"""A whole game through a real forum. The clock is the wall's, since Misago's is."""

import html
import re
from datetime import UTC, datetime
from random import Random
from types import SimpleNamespace

import pytest
from sqlalchemy import func, select

from app.bots import decide
from app.engine import Mode, Viewer
from app.features.forum.incoming.poll import ForumSettings, read_forums
from app.orders import write
from app.server.outbound import Network, OutboundSettings
from app.server.outbox import SENT, OutboxMessage, deliver
from app.server.play.clock import sweep
from app.server.play.deadlines import move_deadline
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.models import StepRow
from tests.features.forum.misago.server import BOT, PASSWORD, Member, Misago, misago_python
from tests.support.servers import wait_for
from tests.support.sites import new_postgres

AWKWARD = r"<b>A|B</b> ~~$5~~ & {x}^2 \ *y* [url]z[/url] @Carla &amp; !(x) =1"
NAMES = ("Ana", "Bruno", "Carla")


def only_loopback(host):
    assert host == "127.0.0.1"
    return [host]


@pytest.fixture
def forum(site, tmp_path):
    python = misago_python()
    site.now = lambda: datetime.now(UTC)
    site.parts[Network] = Network(only_loopback)
    site.parts[OutboundSettings] = OutboundSettings(allowed_networks="127.0.0.1")
    site.parts[ForumSettings] = ForumSettings(forum_poll_seconds=1)
    with new_postgres() as database:
        forum = Misago(python, database, tmp_path, NAMES)
        forum.start()
        yield forum
        forum.stop()


def state_of(table):
    with read_game(table.site, table.id) as game:
        unsent = game.session.scalar(select(func.count()).where(OutboxMessage.status != SENT))
        return SimpleNamespace(window=game.row.window, seats=game.players, unsent=unsent)


def work_until(table, condition):
    def is_done():
        for job in (sweep, read_forums, deliver):
            job(table.site)
        return condition(state_of(table))

    wait_for(is_done)


def give_orders(table, members, thread, rng):
    """Ana posts hers in the thread. Returns what each seat ordered."""
    with read_game(table.site, table.id) as game:
        texts, given = {}, {}
        for seat in game.seats:
            orders = decide("smart", game.rules, game.match.state, seat.number, Mode.SEALED, rng)
            given[seat.name] = [order.to_data() for order in orders]
            if seat.awaited:
                texts[seat.name] = write(orders, game.lexicon(Viewer(seat.number))) or "none"
    for name, text in texts.items():
        quoted = '[quote="@Bruno"]\nOrders:\nleave\n[/quote]\n\nNever!\n\n'
        path = thread if name == "Ana" else members[name].conversation()
        members[name].send(path, post=f"{quoted}**Orders:**\n{text}\nready")
    return {name: given[name] for name in texts if given[name]}


def closed_with(table, window):
    with read_game(table.site, table.id) as game:
        steps = select(StepRow.input).filter_by(game_id=table.id, window=window)
        [close] = [each for each in game.session.scalars(steps) if each["kind"] == "close"]
        return {game.players[int(seat)]: orders for seat, orders in close["orders"].items()}


def text_of(post):
    return html.unescape(re.sub(r"<[^>]+>|\u200b", "", post["content"]))


def test_a_game_from_sign_up_to_a_win_with_an_outage(forum, new_table, person):
    table = new_table(players=0, start=False, seats=3, turn_limit=2)
    moderator, path = table.moderator, f"{table.path}/forum"
    members = {name: Member(forum, name) for name in NAMES}
    made = members["Carla"].send("/api/threads/", category=3, title="The War", post="Who is in?")
    thread = f"/api/threads/{made['id']}/posts/"
    moderator.submit(f"{table.path}/post", header=AWKWARD, footer="")

    link = {"kind": "misago", "address": forum.url + made["url"], "user": BOT}
    moderator.put(path, **link, key="wrong password")
    assert "incorrect" in moderator.post(f"{path}/test").json()["errors"][0]
    moderator.put(path, **link, key=PASSWORD)
    tested = moderator.post(f"{path}/test").json()
    assert [check["passed"] for check in tested["checks"]] == [True] * 5

    person("Ana").post(f"{table.path}/seats")
    code = person("Ana").post(f"{path}/me").json()["members"][0]["code"]
    members["Ana"].send(thread, post=f"It is me: {code}")
    moderator.post(f"{path}/members", name="carla")
    with lock_game(table.site, table.id) as game:
        game.row.secret = "ab" * 32
        for seat in game.seats:
            seat.phrase = "the same dice every time"
    members["Bruno"].send(thread, post="Join: three sixes")
    work_until(table, lambda now: now.window == 1 and not now.unsent)
    assert sorted(state_of(table).seats) == list(NAMES)

    rng = Random(1)
    while table.read()["status"] != "finished":
        window = state_of(table).window
        given = give_orders(table, members, thread, rng)
        if window == 2:
            forum.stop()
            with lock_game(table.site, table.id) as game:
                move_deadline(game, game.now)
            work_until(table, lambda _: "cannot be read" in moderator.page(table.path))
            assert state_of(table).window == 2
            assert moderator.get(path).json()["errors"] == [
                "The other server could not be reached."
            ]
            forum.start()
        work_until(table, lambda now, window=window: now.window > window and not now.unsent)
        assert closed_with(table, window) == given

    posts = [each for each in members["Bruno"].posts(thread) if each["poster_name"] == BOT]
    reports = [each for each in posts if "Standings" in each["content"]]
    assert len({text_of(each).split()[-1] for each in posts}) == len(posts)
    titles = [text_of(each).split("\n")[0].removeprefix("The War · ") for each in reports]
    assert titles[:2] == ["Setup", "Day 1"] and len(set(titles)) == len(titles) >= 4
    assert re.search(r"(Ana|Bruno|Carla) wins? the game", text_of(reports[-1]))
    for report in reports:
        assert AWKWARD in text_of(report) and "/u/carla" not in report["content"]
        [address] = re.findall(r'<img[^>]* src="([^"]+)"', report["content"])
        image = members["Bruno"].http.get(html.unescape(address), follow_redirects=True)
        assert image.content.startswith(b"\x89PNG") and len(image.content) > 20_000
    assert "Your objective" not in "".join(map(text_of, posts))
    for member in members.values():
        told = "".join(map(text_of, member.posts(member.conversation())))
        assert "Your objective" in told and "Your orders" in told and "Refused" not in told
