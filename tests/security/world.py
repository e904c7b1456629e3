"""Games with planted secrets, on a site that reaches no network."""

from types import SimpleNamespace

from fastapi.routing import iter_route_contexts

from app.features.seat_links import links
from app.main import routes
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.seats import take_seat
from app.server.subprocesses import launcher
from tests.support.moderating import moderate
from tests.support.networks import MockNetwork
from tests.support.people import seat_table

FORUM = {"kind": "discourse", "address": "https://forum.test/t/war/1", "user": "bot"}
FORUM_KEY, MESSAGE, WEBHOOK = "planted-forum-key", "planted-message", "https://hook.test/planted"
DEVICE = "https://push.test/planted"
# Bruno's secrets, as they are and as they might have been.
SECRETS = {
    "sealed order": ("attack 2 colombia > brasil", "attack 1 colombia > brasil"),
    "standing order": ("if attacked use trenches", "if mexico is attacked use trenches"),
    "hand": (["trenches", "trenches"], ["trenches", "artillery"]),
    "objective": ("territories 24", "continents asia africa"),
}


def every_route():
    """As "GET /path", from the application itself."""
    for route in iter_route_contexts(routes().routes):
        for method in sorted((route.methods or {"GET"}) - {"HEAD"}):
            yield f"{method} {route.path}"


def isolate(site, monkeypatch):
    """No name is looked up, nothing is contacted, and a picture is the text that it came from."""
    MockNetwork(site)
    run = launcher._run
    monkeypatch.setattr(
        launcher, "_run", lambda module, given: run(module, given) if "board" in module else given
    )


def running_game(site, client, person, **settings):
    """Bruno has taken over from the first player of his seat. Dora has no account.

    One phase has closed.
    """
    table = seat_table(site, client, person, start=False, players=0, **settings)
    invite = table.read()["invite"]
    for name in ("Ana", "Replaced", "Carla"):
        person(name).post(f"{table.path}/seats", invite=invite)
    with lock_game(site, table.id) as game:
        take_seat(game, "Dora")
    table.moderator.post(f"{table.path}/start")
    moderate(table, "replace", seat="Replaced", name=person("Bruno").name)
    table.moderator.put(f"{table.path}/forum", **FORUM, key=FORUM_KEY)
    person("Ana").post(f"{table.path}/talk/public", text="Good luck")
    person("Bruno").post(f"{table.path}/talk/Carla", text=MESSAGE)
    table.time_out()
    return table


def open_by_link(table, number=3):
    """Dora's key, and the secret of a browser that has opened it."""
    with lock_game(table.site, table.id) as game:
        seat = game.seats[number]
        masked = links.masked_url(game, seat)
        url = links.reveal(table.site, links.link_of_seat(game, seat), masked)
    client = table.moderator.client
    headers = {"Cookie": "warpost_csrf=csrf", "X-CSRF-Token": "csrf"}
    opened = client.post(url, headers=headers, follow_redirects=False)
    return url.rpartition("/")[2], opened.cookies[f"warpost_seat_{table.id}"]


def link_holder(client, secret_for):
    def seat_cookies(game_id):
        return f"warpost_seat_{game_id}={secret_for(game_id)}"

    return SimpleNamespace(client=client, headers={}, session="", seat_cookies=seat_cookies)


def plant(table, bruno, changed=()):
    sealed, standing, cards, objective = (each[name in changed] for name, each in SECRETS.items())
    table.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 1, "capital": True},
            "colombia": {"owner": "Bruno", "armies": 3},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
            "china": {"owner": "Dora", "armies": 1, "capital": True},
        },
        seats={
            "Ana": {"objective": "destroy Carla"},
            "Bruno": {"objective": objective, "cards": cards},
            "Carla": {"objective": "continents europa oceania"},
            "Dora": {"objective": "destroy Ana"},
        },
    )
    table.order(bruno, sealed)
    bruno.put(f"{table.path}/standing", text=standing)


def stored(table, column):
    with read_game(table.site, table.id) as game:
        return getattr(game.row, column)
