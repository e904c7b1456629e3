import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from app.i18n import msg
from app.server.outbox import LEASE, DeliveryError, OutboxMessage, deliver, enqueue
from app.server.play.faults import PAUSED_BY_ERROR, UNREADABLE
from app.server.play.loaded_game import BrokenGame, lock_game
from tests.support.servers import wait_for

pytestmark = pytest.mark.both_databases


@pytest.fixture
def post(site, monkeypatch):
    """`post.faults` holds what the next attempts raise; `post.sent` what arrived."""

    class Post:
        sent, faults = [], []

        def queue(self, text, lane=None):
            with site.db.write() as session:
                return enqueue(site, session, "test", {"text": text}, lane=lane)

    def send(_site, message):
        if Post.faults:
            raise Post.faults.pop(0)
        Post.sent.append(message.payload["text"])

    monkeypatch.setitem(site.wiring.senders, "test", send)
    return Post()


def test_a_lane_keeps_its_order_through_a_failure_and_holds_up_no_other(site, clock, post):
    for text, lane in [("first", "a"), ("second", "a"), ("other", "b")]:
        post.queue(text, lane)
    post.faults.append(DeliveryError(msg("Saved."), wait=60))
    deliver(site)
    clock.advance(seconds=59)
    deliver(site)
    assert post.sent == ["other"]
    clock.advance(seconds=1)
    deliver(site)
    assert post.sent == ["other", "first", "second"]


def test_a_final_failure_is_kept_with_its_reason(site, clock, post):
    message = post.queue("lost", "a")
    post.queue("next", "a")
    post.faults.append(DeliveryError(msg("Saved."), final=True))
    deliver(site)
    assert post.sent == ["next"]
    with site.db.read() as session:
        kept = session.get(OutboxMessage, message.id)
    assert (kept.status, kept.error["template"]) == ("failed", "Saved.")


def test_a_message_whose_sender_died_is_retried_after_its_lease(site, clock, post):
    post.queue("once")
    post.faults.append(SystemExit())
    with pytest.raises(SystemExit):
        deliver(site)
    assert deliver(site) == 0
    clock.time += LEASE
    assert deliver(site) == 1
    assert post.sent == ["once"]


def test_a_slow_message_holds_up_only_its_own_lane(site, post, monkeypatch):
    may_arrive = threading.Event()

    def send(_site, message):
        if message.payload["text"] == "slow":
            may_arrive.wait()
        post.sent.append(message.payload["text"])

    monkeypatch.setitem(site.wiring.senders, "test", send)
    for text, lane in [("slow", "a"), ("behind", "a"), ("other", "b")]:
        post.queue(text, lane)
    with ThreadPoolExecutor() as threads:
        try:
            for _ in range(2):
                threads.submit(deliver, site)
            wait_for(lambda: post.sent)
        finally:
            may_arrive.set()
    assert post.sent == ["other", "slow", "behind"]


def test_a_damaged_message_fails_for_good_and_frees_its_lane(site, post):
    message = post.queue("damaged", "a")
    post.queue("next", "a")
    with site.db.write() as session:
        session.get_one(OutboxMessage, message.id).payload = "x"
    deliver(site)
    assert post.sent == ["next"]


@pytest.mark.parametrize(
    ("status", "reason"), [("running", PAUSED_BY_ERROR), ("finished", UNREADABLE)]
)
def test_a_broken_games_message_waits_with_the_true_reason(site, war, post, status, reason):
    message = post.queue("held")
    with lock_game(site, war.id) as game:
        game.row.status = status
    post.faults.append(BrokenGame(game.row))
    deliver(site)
    with site.db.read() as session:
        stored = session.get_one(OutboxMessage, message.id)
    assert (stored.status, stored.error["template"]) == ("waiting", reason.template)


@pytest.mark.parametrize(("hosts", "most"), [(1, 4), (3, 8), (20, 16)])
def test_hosts_that_hang_take_only_their_share(site, post, monkeypatch, hosts, most):
    may_arrive, held = threading.Event(), []

    def send(_site, message):
        if message.host != "healthy":
            held.append(message)
            may_arrive.wait()

    monkeypatch.setitem(site.wiring.senders, "slow", send)
    with site.db.write() as session:
        for number in range(20):
            enqueue(site, session, "slow", {}, host=f"sick{number % hosts}")
    with ThreadPoolExecutor(most) as threads:
        try:
            for _ in range(most):
                threads.submit(deliver, site)
            wait_for(lambda: len(held) == most)
            post.queue("another channel")
            with site.db.write() as session:
                enqueue(site, session, "slow", {}, host="healthy")
            assert deliver(site) == (1 if hosts == 20 else 2)
            assert (post.sent, len(held)) == (["another channel"], most)
        finally:
            may_arrive.set()
    assert len(held) == 20
