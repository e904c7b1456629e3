"""A game in a Misago thread. It is watched in the database, so that no request reaches the site."""

from dataclasses import dataclass
from types import SimpleNamespace

from sqlalchemy import func, select

from app.features.forum.incoming.poll import read_forums
from app.features.forum.members import link_of
from app.server.outbox import SENT, OutboxMessage, deliver
from app.server.play.clock import sweep
from app.server.play.deadlines import move_deadline
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.models import StepRow
from tests.features.forum.misago.server import BOT, MEMBERS, PASSWORD, Member, text_of
from tests.support.servers import wait_for


@dataclass
class Sent:
    """A member's post or private message, and words that the bot's private answer must hold."""

    author: str
    text: str
    answer: str
    is_private: bool = True


def posted(author, text, answer):
    return Sent(author, text, answer, is_private=False)


class MisagoGame:
    def __init__(self, misago, table):
        self.table, self.members = table, {name: Member(misago, name) for name in MEMBERS}
        made = self.members["Carla"].send(
            "/api/threads/", category=3, title="The War", post="Who is in?"
        )
        self.address, self.thread = misago.url + made["url"], f"/api/threads/{made['id']}/posts/"
        self._unanswered, self._conversations = [], {}

    def link(self, key=PASSWORD):
        path, moderator = f"{self.table.path}/forum", self.table.moderator
        moderator.put(path, kind="misago", address=self.address, user=BOT, key=key)
        return moderator.post(f"{path}/test").json()

    def state(self):
        with read_game(self.table.site, self.table.id) as game:
            unsent = game.session.scalar(select(func.count()).where(OutboxMessage.status != SENT))
            link = link_of(game)
            return SimpleNamespace(
                row=game.row, seats=game.seats, link=link, now=game.now, unsent=unsent
            )

    def work_until(self, condition):
        def is_done():
            for job in (sweep, read_forums, sweep, deliver):
                job(self.table.site)
            return condition(self.state())

        wait_for(is_done)

    def reach_deadline(self):
        with lock_game(self.table.site, self.table.id) as game:
            move_deadline(game, game.now, announce=False)

    def send(self, *messages):
        for each in messages:
            member = self.members[each.author]
            path = self._conversation(each.author) if each.is_private else self.thread
            self._unanswered.append((each, member.send(path, post=each.text)["id"]))

    def exchange(self, *messages):
        """Sends the messages, and checks that each, and each earlier one, has its own answer."""
        self.send(*messages)
        sent_at = self.table.site.now()
        self.work_until(lambda state: _has_settled(state, sent_at))
        authors = {message.author for message, _ in self._unanswered}
        left = {name: self._private_posts(name) for name in authors}
        for message, number in self._unanswered:
            # Misago numbers all its posts in one series.
            later = [each for each in left[message.author] if each["id"] > number]
            answers = [each for each in later if message.answer in text_of(each)]
            assert answers, (message, [text_of(each) for each in later])
            left[message.author] = [each for each in later if each["id"] > answers[0]["id"]]
        self._unanswered = []

    def _conversation(self, name):
        if name not in self._conversations:
            self._conversations[name] = self.members[name].conversation(self.state().row.title)
        return self._conversations[name]

    def _private_posts(self, name):
        return by_bot(self.members[name].posts(self._conversation(name)))

    def told(self, name):
        return "\n".join(map(text_of, self._private_posts(name)))

    def bot_posts(self):
        return by_bot(self.members["Bruno"].posts(self.thread))

    def played(self):
        """The orders with which each phase closed, in seat order."""
        with read_game(self.table.site, self.table.id) as game:
            steps = select(StepRow.input).filter_by(game_id=game.id).order_by(StepRow.id)
            closes = [each for each in game.session.scalars(steps) if each["kind"] == "close"]
        return [
            [[_in_words(order) for order in close["orders"].get(seat, [])] for seat in "012"]
            for close in closes
        ]


def _has_settled(state, since):
    row, link = state.row, state.link
    is_closing = link.closing_at or (row.due_at and row.due_at <= state.now)
    is_read = link.read_at and link.read_at > since
    return is_read and not (is_closing or state.unsent)


def by_bot(posts):
    return [each for each in posts if each["poster_name"] == BOT and each["content"]]


def _in_words(order):
    parts = (" ".join(each) if isinstance(each, list) else str(each) for each in order.values())
    return " ".join(parts)
