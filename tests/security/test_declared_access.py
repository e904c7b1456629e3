"""Every route's answer to guests, and for practice games and sandboxes, against allowed.txt."""

from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

from tests.security import world
from tests.security.snapshots import snapshots_of
from tests.security.walking import ask, stated_rules
from tests.support.people import seat_table

ALLOWED = Path(__file__).with_name("allowed.txt")


def new_guest(client):
    """A guest with a session, a token and a practice game."""
    client.cookies.clear()
    client.cookies.set("warpost_csrf", "csrf")
    begun = client.post("/practice", data={"csrf": "csrf"}, follow_redirects=False)
    session = begun.cookies["warpost_session"]
    cookie = {"Cookie": f"warpost_csrf=csrf; warpost_session={session}"}
    guest = SimpleNamespace(client=client, session=session, headers=cookie)
    return guest, int(begun.headers["location"].rpartition("/")[2])


def statuses(site, client, person):
    """For each route, its status in each of the cases."""
    ana, public = person("Ana"), seat_table(site, client, person)
    private = seat_table(site, client, person, public=False)
    guest, guests_game = new_guest(client)
    cases = [
        (ana, ana.post(f"{public.path}/sandboxes").json()["id"]),
        (ana, ana.post("/practice").json()["id"]),
        (guest, guests_game),
        (guest, public.id),
        (guest, private.id),
    ]
    assert ana.session
    with closing(snapshots_of(site)) as snapshots:
        start = snapshots.take()
        for route, (_, body) in sorted(stated_rules().items()):
            found = []
            for who, game_id in cases:
                version = snapshots.version()
                found.append(str(ask(who, route, game_id, body).status_code))
                if snapshots.version() != version:
                    snapshots.restore(start)
            yield f"{' '.join(found)} {route}"


def test_each_route_serves_only_what_it_declares(site, client, person, monkeypatch):
    world.isolate(site, monkeypatch)
    recorded = [line for line in ALLOWED.read_text("utf-8").splitlines() if line[0] != "#"]
    assert list(statuses(site, client, person)) == recorded
