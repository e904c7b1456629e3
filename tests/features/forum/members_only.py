"""A game whose players have no account, and the browsers in which they open their links."""

import re

from tests.features.forum.bridge import Bridge, plain

SEAT_URL = re.compile(r"/games/\d+/seat/[0-9a-f]{32}")
NAMES = ("Ana", "Bruno", "Carla")
POSITION = {
    "territories": {
        "brasil": {"owner": "Ana", "armies": 5, "capital": True},
        "colombia": {"owner": "Bruno", "armies": 3},
        "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
        "australia": {"owner": "Carla", "armies": 1, "capital": True},
    },
    "seats": {
        "Ana": {"objective": "destroy Carla", "cards": ["artillery"]},
        "Bruno": {"objective": "territories 24", "cards": ["trenches"]},
        "Carla": {"objective": "continents asia africa"},
    },
}


def forum_game(new_table, board, *, names=NAMES, position=POSITION, game="forum-war", **settings):
    bridge = Bridge(new_table(game, players=0, start=False, **{"seats": 3, **settings}), board)
    bridge.link()
    for name in names:
        board.say(name, "join")
    bridge.work()
    if position:
        bridge.table.arrange(**position)
        bridge.work()
    return bridge


def link_of(bridge, name):
    """The last link that the member was sent."""
    return SEAT_URL.findall(plain(bridge.board.posted(name)))[-1]


def told(bridge, name, action=lambda: None):
    """What the member is sent privately after the action."""
    return bridge.answers(name, action)[1]


class Browser:
    """Keeps its own cookies, and runs no scripts."""

    def __init__(self, client, person=None):
        self.client = client.another()
        self.client.cookies.set("warpost_csrf", "csrf")
        if person:
            self.log_in(person)

    def log_in(self, person):
        self.client.cookies.set("warpost_session", person.session)

    def get(self, path, expect=200):
        answer = self.client.get(path)
        assert answer.status_code == expect, answer.text
        return answer

    def press(self, path, expect=200, **fields):
        answer = self.client.post(path, data={"csrf": "csrf", **fields})
        assert answer.status_code == expect, answer.text
        return answer.text

    def plays(self, table):
        """The name of the seat that this browser sees as its own."""
        return self.client.get(f"/api/v1{table.path}").json().get("me", {}).get("name")
