"""Users of the API and of plain forms."""

from dataclasses import dataclass

import pytest

from app.referee.inputs import Edit
from app.server.auth.accounts import create_account
from app.server.auth.credentials import SESSION, SESSION_LIFE, TOKEN, issue_credential
from app.server.auth.models import Account
from app.server.play.clock import sweep
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.steps import play
from app.server.site import Site
from tests.support.clients import client_of
from tests.support.sites import pass_time_until

PASSWORD = "correct horse"
NAMES = ["Ana", "Bruno", "Carla", "Davi", "Elisa", "Fábio", "Gina", "Hugo", "Iara", "João"]


class Person:
    """`get`, `put`, `post` and `delete` call the API; `page` and `submit` use the site."""

    def __init__(self, client, name=None):
        self.client, self.name, self.headers, self._session = client, name, {}, None
        if name:
            self.id, self.token = self._sign_up()
            self.headers = {"Authorization": f"Bearer {self.token}"}

    def _sign_up(self):
        login = {"name": self.name, "password": PASSWORD}
        account = self.post("/accounts", expect=201, **login).json()
        return account["id"], self.post("/tokens", expect=201, **login).json()["token"]

    def call(self, method, path, expect, **request):
        self.client.cookies.clear()
        answer = self.client.request(method, f"/api/v1{path}", headers=self.headers, **request)
        assert answer.status_code == expect if expect else answer.is_success, answer.text
        return answer

    def get(self, path, /, expect=None, **query):
        return self.call("GET", path, expect, params=query or None)

    def put(self, path, /, expect=None, **body):
        return self.call("PUT", path, expect, json=body)

    def post(self, path, /, expect=None, **body):
        return self.call("POST", path, expect, json=body)

    def patch(self, path, /, expect=None, **body):
        return self.call("PATCH", path, expect, json=body)

    def delete(self, path, /, expect=None):
        return self.call("DELETE", path, expect)

    @property
    def session(self):
        if self._session is None:
            self._session = ""
            if self.name:
                self._session = self._log_in()
        return self._session

    def _log_in(self):
        self.submit("/login", name=self.name, password=PASSWORD)
        return self.client.cookies["warpost_session"]

    def browse(self, method, path, expect, **request):
        session = self.session
        self.client.cookies.clear()
        self.client.cookies.set("warpost_csrf", "csrf")
        if session:
            self.client.cookies.set("warpost_session", session)
        answer = self.client.request(method, path, follow_redirects=True, **request)
        assert expect in (None, answer.status_code), answer.text
        return answer

    def page(self, path, /, expect=200):
        return self.browse("GET", path, expect).text

    def submit(self, path, /, expect=200, files=None, **fields):
        """Posts a form, follows its redirect and returns the page."""
        return self.browse("POST", path, expect, data={"csrf": "csrf", **fields}, files=files).text


class StoredPerson(Person):
    """Gets the account, token and login with no request, which is several times quicker."""

    def __init__(self, site, client, name):
        self.site = site
        super().__init__(client, name)

    def _sign_up(self):
        account = create_account(self.site, self.name, PASSWORD)
        return account.id, issue_credential(self.site, account.id, TOKEN)

    def _log_in(self):
        return issue_credential(self.site, self.id, SESSION, life=SESSION_LIFE)


@dataclass
class Table:
    site: Site
    id: int
    moderator: Person
    players: list[Person]

    @property
    def path(self):
        """For the API and for the site alike."""
        return f"/games/{self.id}"

    def read(self, who=None):
        return (who or self.moderator).get(self.path).json()

    def order(self, who, text="", expect=None, **more):
        body = {"phase": self.read(who)["phase"]["id"], "text": text, **more}
        return who.put(f"{self.path}/orders", expect=expect, **body).json()

    def time_out(self):
        """Moves the clock to the deadline, and sweeps."""
        with read_game(self.site, self.id) as game:
            deadline = max(game.row.deadline, game.now)
        pass_time_until(self.site, deadline)
        sweep(self.site)

    def arrange(self, **position):
        """Sets up a position, given as in a case file."""
        with lock_game(self.site, self.id) as game:
            play(game, Edit(position, game.players))


def seat_table(site, client, person, game="forum-war", players=3, start=True, **settings):
    moderator, people = person("Mod"), [person(name) for name in NAMES[:players]]
    game = moderator.post("/games", game=game, title="The War", settings=settings).json()
    table = Table(site, game["id"], moderator, people)
    for each in people:
        each.post(f"{table.path}/seats", invite=game["invite"])
    if start:
        moderator.post(f"{table.path}/start")
    return table


def promote(site, who):
    with site.db.write() as session:
        session.get_one(Account, who.id).is_admin = True
    return who


@pytest.fixture
def admin(site, person):
    return promote(site, person("Admin"))


@pytest.fixture
def client(site):
    with client_of(site) as client:
        yield client


@pytest.fixture
def _people():
    return {}


@pytest.fixture
def person(site, client, _people):
    """`person("Ana")` signs up once. `person()` is a visitor."""

    def person(name=None):
        if name not in _people:
            _people[name] = StoredPerson(site, client, name)
        return _people[name]

    return person


@pytest.fixture
def new_table(site, client, person):
    return lambda *args, **kwargs: seat_table(site, client, person, *args, **kwargs)


@pytest.fixture
def war(new_table):
    """Forum War on Day 1. Ana, in Brasil, borders Bruno in Colômbia; Carla is far away."""
    table = new_table()
    table.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 1, "capital": True},
            "argentina": {"owner": "Ana", "armies": 1},
            "colombia": {"owner": "Bruno", "armies": 3},
            "mexico": {"owner": "Bruno", "armies": 1, "capital": True},
            "australia": {"owner": "Carla", "armies": 1, "capital": True},
        },
        seats={
            "Ana": {"objective": "destroy Carla", "cards": ["artillery"], "war_points": 2},
            "Bruno": {"objective": "territories 24", "cards": ["trenches"]},
            "Carla": {"objective": "continents asia africa"},
        },
    )
    return table
