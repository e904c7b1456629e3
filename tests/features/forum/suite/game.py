"""A game on any forum. It is watched in the database, so that no request reaches the site."""

from dataclasses import dataclass
from types import SimpleNamespace

from sqlalchemy import func, select, update

from app.features.forum.incoming.poll import read_forums
from app.features.forum.members import link_of
from app.server.outbox import SENT, WAITING, OutboxMessage, deliver
from app.server.play.clock import sweep
from app.server.play.deadlines import move_deadline
from app.server.play.loaded_game import lock_game, read_game
from app.server.play.models import StepRow
from tests.features.forum.suite.forums import one_line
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


class ForumGame:
    def __init__(self, forum, table):
        self.forum, self.table, self.path = forum, table, f"{table.path}/forum"
        self._unanswered, self._seen = [], {}

    def link(self, **changes):
        self.table.moderator.put(self.path, **{**self.forum.link, **changes})
        return self.table.moderator.post(f"{self.path}/test").json()

    def state(self):
        with read_game(self.table.site, self.table.id) as game:
            unsent = game.session.scalar(select(func.count()).where(OutboxMessage.status != SENT))
            link = link_of(game)
            return SimpleNamespace(
                row=game.row, seats=game.seats, link=link, now=game.now, unsent=unsent
            )

    def work_until(self, condition):
        site, rounds = self.table.site, iter(range(5000 if self.forum.is_real else 60))

        def is_done():
            assert next(rounds, None) is not None, self.table.moderator.get(self.path).text
            self.forum.wait(0.2 if self.forum.is_real else 61)
            with site.db.write() as session:
                # Skip the minutes between one failed attempt and the next.
                failed = update(OutboxMessage).filter_by(status=WAITING)
                failed = failed.where(OutboxMessage.error.is_not(None))
                session.execute(failed.values(due_at=site.now()))
            for job in (sweep, read_forums, sweep, deliver):
                job(site)
            return condition(self.state())

        # A bot that is no moderator may have to wait a minute for each message.
        wait_for(is_done, 900)

    def settle(self):
        """Work until all that has been written is read and answered."""
        began = self.table.site.now()
        self.work_until(lambda state: _has_settled(state, began))

    def reach_deadline(self):
        with lock_game(self.table.site, self.table.id) as game:
            move_deadline(game, game.now, announce=False)

    def send(self, *messages):
        for each in messages:
            if each.author not in self._seen:
                self._seen[each.author] = len(self.forum.posted(each.author))
            write = self.forum.whisper if each.is_private else self.forum.say
            self.last = write(each.author, each.text)
            self._unanswered.append(each)

    def exchange(self, *messages):
        """Sends the messages, and checks that each, and each earlier one, has its own answer."""
        self.send(*messages)
        self.settle()
        left = {name: self.forum.posted(name)[seen:] for name, seen in self._seen.items()}
        for message in self._unanswered:
            later = left[message.author]
            places = [n for n, each in enumerate(later) if one_line(message.answer) in each.text]
            assert places, (message, [each.text for each in later])
            left[message.author] = later[places[0] + 1 :]
        self._unanswered, self._seen = [], {}

    def told(self, name=None):
        """All that the bot has written to a member, or else in the thread."""
        return "\n".join(each.text for each in self.forum.posted(name))

    def orders(self, seat):
        return [_in_words(order) for order in self.state().seats[seat].orders or ()]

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


def _in_words(order):
    parts = (" ".join(each) if isinstance(each, list) else str(each) for each in order.values())
    return " ".join(parts)
