"""A game linked to a stand-in forum."""

import re
from dataclasses import dataclass

from sqlalchemy import select

from app.engine import PUBLIC
from app.features.forum.incoming.poll import read_forums
from app.i18n import Message
from app.server.outbox import WAITING, OutboxMessage, deliver
from app.server.play.clock import sweep
from app.server.play.history import log_of
from app.server.play.loaded_game import read_game
from tests.features.forum.standins.board import KEY, Board
from tests.features.forum.standins.discord import Discord
from tests.features.forum.standins.discourse import Discourse
from tests.features.forum.standins.mybb import MyBB
from tests.features.forum.standins.nodebb import NodeBB
from tests.features.forum.standins.phpbb import PhpBB
from tests.features.forum.standins.smf import SMF
from tests.features.forum.standins.xenforo import XenForo
from tests.support.people import Table

BOARDS = {each.kind: each for each in (Discourse, XenForo, NodeBB, Discord, MyBB, SMF, PhpBB)}
SOME_BOARDS = ("discourse", "discord", "mybb")
"""One for each kind of private message: titled conversations, one chat, and single messages."""


def plain(posts):
    return re.sub(r"[\\\u200b\u2060]", "", "\n".join(post.text for post in posts))


@dataclass
class Bridge:
    table: Table
    board: Board

    @property
    def path(self):
        return f"{self.table.path}/forum"

    def link(self, **changes):
        board, moderator = self.board, self.table.moderator
        given = {"kind": board.kind, "address": board.address, "key": KEY, **board.login}
        moderator.put(self.path, **{**given, **changes})
        return moderator.post(f"{self.path}/test").json()

    def link_players(self):
        for player in self.table.players:
            [member] = player.post(f"{self.path}/me").json()["members"]
            self.board.say(player.name, f"My code is {member['code'].lower()}, thanks")
        self.work()

    def state(self):
        return self.table.moderator.get(self.path).json()

    def work(self, seconds=61):
        """Run the worker's jobs, a minute later."""
        site = self.table.site
        site.now.advance(seconds=seconds)
        for job in (sweep, read_forums, sweep, deliver):
            job(site)
        site.now.advance(seconds=1)

    def drain(self):
        """Moves the clock from one retry to the next."""
        site = self.table.site
        for _ in range(100):
            deliver(site)
            with site.db.read() as session:
                times = session.scalars(
                    select(OutboxMessage.due_at).filter_by(status=WAITING)
                ).all()
            if not times:
                return
            site.now.time = min(time for time in times if time > site.now())
        raise AssertionError("the outbox never emptied")

    def to_deadline(self, seconds=0):
        with read_game(self.table.site, self.table.id) as game:
            self.table.site.now.time = game.row.deadline
        self.table.site.now.advance(seconds=seconds)

    def post(self, author, text):
        """The bot's public and private answers to a post."""
        return self.answers(author, lambda: self.board.say(author, text))

    def whisper(self, author, text, **how):
        return self.answers(author, lambda: self.board.whisper(author, text, **how))

    def answers(self, author, action):
        public, private = len(self.board.posted()), len(self.board.posted(author))
        self.last = action()
        self.work()
        return plain(self.board.posted()[public:]), plain(self.board.posted(author)[private:])

    def seat(self, name):
        with read_game(self.table.site, self.table.id) as game:
            return next(seat for seat in game.seats if seat.name == name)

    def orders(self, name):
        return [" ".join(map(str, each.values())) for each in self.seat(name).orders or ()]

    def phase(self):
        with read_game(self.table.site, self.table.id) as game:
            return game.row.phase

    def log(self):
        """The game's public log."""
        with read_game(self.table.site, self.table.id) as game:
            say = game.speaker("en").say
            return " ".join(say(Message(**each.message)) for each in log_of(game, PUBLIC))
