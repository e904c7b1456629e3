"""A stand-in or a real forum, behind one interface. Members go by the names in `ROLES`."""

import re
import secrets
import time
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from urllib.parse import urljoin

import httpx

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ForumError, Login, Outgoing
from app.features.forum.markup import from_bbcode, from_markdown
from app.features.posts.dialects import BBCode
from tests.features.forum.standins.board import KEY
from tests.support.servers import PLAIN_HTTP

ROLES = ("Ana", "Bruno", "Carla", "Davi")


def one_line(text):
    """Forums differ in how they give lists and emphasis."""
    return " ".join(re.sub(r"(?m)^\s*[-•] |\*\*", "", text).split())


@dataclass
class Shown:
    """One of the bot's posts or messages."""

    text: str
    source: str
    is_edited: bool


class StandIn:
    is_real = False

    def __init__(self, board):
        self.board, self.kind = board, board.kind
        self.link = {"kind": board.kind, "address": board.address, "key": KEY, **board.login}
        self.say, self.whisper, self.edit = board.say, board.whisper, board.edit
        self.quote = board.quote

    def name(self, role):
        return role

    def roles_in(self, text):
        return text

    def wait(self, seconds):
        self.board.now.advance(seconds=seconds)

    def fill_pages(self):
        for _ in range(105 if self.kind == "discord" else 25):
            self.board.say("Zed", "Any moment now")

    def posted(self, to=None):
        is_bbcode = isinstance(API_FORUMS[self.kind].dialect, BBCode)
        read = from_bbcode if is_bbcode else from_markdown
        posts = self.board.posted(to)
        return [Shown(one_line(read(p.text)), p.text, bool(p.edited_at)) for p in posts]


@dataclass
class _Memory:
    stored: dict = field(default_factory=dict)

    def notes(self, *name):
        return self.stored.setdefault(name, {})

    def recall(self, key):
        return self.stored.get(key)

    def keep(self, key, text):
        self.stored[key] = text


class _Member:
    """A member acts through the bot's adapter, but with a login and a memory of their own."""

    def __init__(self, adapter, login):
        self.adapter, self.login, self.memory = adapter, login, _Memory()
        self.http = httpx.Client(**(PLAIN_HTTP if login.base.startswith("http:") else {}))
        self.http.timeout = 60

    def do(self, action):
        """Wait out flood limits. Few forums say for how long, so any refusal is tried again."""
        tries_left = 20
        while True:
            tries_left -= 1
            try:
                forum = self.adapter(self.http, self.login, datetime.now(UTC), self.memory)
                self.user = forum.me()
                return action(forum)
            except ForumError as error:
                if error.unsure or not tries_left:
                    raise
                time.sleep(error.wait or 3)


class RealForum:
    """`given` has the forum's `kind`, an `address`, and the logins of `bot` and `members`."""

    is_real = True

    def __init__(self, given):
        self.kind, adapter = given["kind"], API_FORUMS[given["kind"]]
        self._adapter = adapter
        address = given["address"]
        board = adapter.board_address and adapter.board_address.match(address)
        place = board or adapter.address.match(address)
        assert place, f"the address must look like {adapter.example}"
        self._members = {}
        for role, each in zip((*ROLES, "bot"), (*given["members"], given["bot"]), strict=True):
            login = Login(place["base"], "", each.get("user", ""), each["key"], "", site="")
            self._members[role] = _Member(adapter, login)
        self._since = self._as("bot", lambda forum: forum.clock or forum.now) - timedelta(seconds=1)
        if board:
            title, post = f"A game of Warpost {secrets.token_hex(3)}", _post("Who wants to play?")
            address = self._as("Carla", lambda f: f.start_thread(board["board"], title, post))
        for member in self._members.values():
            member.login = replace(member.login, thread=adapter.address.match(address)["thread"])
            member.do(lambda forum: None)
        self.link = {"kind": self.kind, "address": address, **given["bot"]}
        self._bot = self._members["bot"].user
        # Earlier tests have used the same accounts, and perhaps the same thread.
        self._old = {(to, each.id) for to in (None, *ROLES) for _, each in self._by_bot(to)}

    def close(self):
        for member in self._members.values():
            member.http.close()

    def name(self, role):
        return self._members[role].user.name

    def roles_in(self, text):
        return _renamed(text, {self.name(role): role for role in ROLES})

    def _names_in(self, text):
        return _renamed(text, {role: self.name(role) for role in ROLES})

    def _as(self, role, action):
        return self._members[role].do(action)

    def download(self, address):
        member = self._members["Bruno"]
        return member.http.get(urljoin(member.login.base, address), follow_redirects=True).content

    def wait(self, seconds):
        time.sleep(seconds)

    def fill_pages(self):
        """Two members take turns, so that nothing is merged. Misago gets few, to keep CI short."""
        for number in range(2 if self.kind == "misago" else 22):
            self.say(ROLES[2 + number % 2], f"Any moment now, says post number {number}")

    def say(self, role, text):
        self._as(role, lambda forum: forum.send(None, _post(self._names_in(text))))
        posts = self._as(role, lambda forum: forum.read(None, self._since))
        own = [each for each in posts if each.author.id == self._members[role].user.id]
        assert own, f"is {self.name(role)}'s post waiting for approval?"
        return role, own[-1]

    def whisper(self, role, text):
        """Answer the bot's latest message, as a member does."""
        [*_, (place, _)], post = self._by_bot(role), _post(self._names_in(text))
        self._as(role, lambda forum: forum.send(place, post))

    def edit(self, said, text):
        self._as(said[0], lambda forum: forum.edit(said[1].id, _post(self._names_in(text))))

    def quote(self, said):
        if isinstance(self._adapter.dialect, BBCode):
            return f"[quote]{said[1].text}[/quote]\n"
        return "".join(f"> {line}\n" for line in said[1].text.splitlines()) + "\n"

    def _by_bot(self, to):
        def read(forum):
            places = forum.conversations(self._since) if to else [None]
            return [(place, each) for place in places for each in forum.read(place, self._since)]

        found = [pair for pair in self._as(to or "Davi", read) if pair[1].author.id == self._bot.id]
        # By id, since an edit can hide when a post was merged.
        return sorted(found, key=lambda pair: pair[1].position[1])

    def posted(self, to=None):
        new = (each for _, each in self._by_bot(to) if (to, each.id) not in self._old)
        return [
            Shown(one_line(self.roles_in(each.text)), each.source, bool(each.edited_at))
            for each in new
            if each.at >= self._since
        ]


def _post(text):
    """Some forums refuse a message whose subject and text they have seen."""
    mark = secrets.token_hex(4)
    return Outgoing(text, mark, title=f"Re {mark}")


def _renamed(text, names):
    return re.sub(rf"\b({'|'.join(map(re.escape, names))})\b", lambda name: names[name[0]], text)
