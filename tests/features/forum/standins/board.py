"""What every stand-in forum has: users, a thread, conversations, and faults to switch on."""

import traceback
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime

import httpcore

from tests.features.forum.standins.wire import Reply

BOT, THREAD, KEY = "Warbot", 123, "s3cret-key-of-the-bot"
USERS = {name: id for id, name in enumerate([BOT, "Ana", "Bruno", "Carla", "Davi", "Zed"], 10)}


@dataclass
class Posting:
    id: int
    number: int
    author: str
    text: str
    at: datetime
    edited_at: datetime | None = None
    image: bytes | None = None


class Board:
    host = "forum.test"
    login = {}
    limit = private_limit = 32_000
    seconds_between_posts = 0
    mention_form = "@{name}"
    shortest_post = shortest_message = 1

    def __init__(self, clock):
        self.now = clock
        self.places, self.titles = {THREAD: []}, {}
        self.partners, self.guests, self.left = {}, {}, set()
        self.queue, self.requests, self.uploads, self.crashes = [], [], [], []
        self._id, self._last_post = 1000, None
        self.is_down = self.is_moderated = self.is_throttled = False
        self.key, self.may_reply, self.may_upload, self.is_staff = KEY, True, True, True
        self.refuses_messages_to = set()
        self.may_edit = self.shows_participants = True
        self.next_write = []
        """For each coming post: "slow" and "502" accept it, and "lost" does not."""
        self._routes = [f for f in vars(type(self)).values() if hasattr(f, "route")]

    def mention(self, name):
        return self.mention_form.format(name=name, id=USERS[name])

    def _next_id(self):
        self._id += 1
        return self._id

    def say(self, author, text, place=THREAD):
        posts = self.places[place]
        number = posts[-1].number + 1 if posts else 1
        posts.append(Posting(self._next_id(), number, author, text, self.now()))
        return posts[-1]

    def takes(self, text, *, private=False):
        """Whether a member's text is long enough. `say` lets tests write shorter ones."""
        return len(text.strip()) >= (self.shortest_message if private else self.shortest_post)

    def whisper(self, author, text, *, anew=False):
        places = [place for place, partner in self.partners.items() if partner == author]
        places = [place for place in places if place not in self.left]
        return self.say(author, text, self.open(author) if anew or not places else places[-1])

    def edit(self, post, text):
        post.text, post.edited_at = text, self.now()

    def delete(self, post):
        next(posts for posts in self.places.values() if post in posts).remove(post)

    def open(self, partner):
        place = self._next_id()
        self.places[place], self.partners[place] = [], partner
        return place

    def conversation(self, partner):
        return max(place for place, each in self.partners.items() if each == partner)

    def invite(self, place, guest):
        self.guests.setdefault(place, []).append(guest)

    def people_in(self, place):
        if not self.shows_participants:
            raise self.error(403, "You may not see this")
        self.posts_in(place)
        partner = [] if int(place) in self.left else [self.partners[int(place)]]
        return [BOT, *partner, *self.guests.get(int(place), ())]

    def accept_edit(self, post_id, text):
        own = (post for posts in self.places.values() for post in posts if post.author == BOT)
        post = next((each for each in own if each.id == int(post_id)), None)
        if post is None or not self.may_edit:
            raise self.error(403 if post else 404, "You may not edit this")
        if len(text.encode("utf-16-le")) // 2 > self.limit:
            raise self.error(self.rejection, "Too long")
        self.edit(post, text)
        return post

    def posted(self, to=None):
        """The bot's posts in the thread, or its messages to one user."""
        places = [p for p, partner in self.partners.items() if partner == to] if to else [THREAD]
        posts = [post for place in places for post in self.places[place] if post.author == BOT]
        return sorted(posts, key=lambda post: post.id)

    def by_activity(self):
        spoken = [place for place in self.partners if self.places[place]]
        return sorted(spoken, key=lambda place: -self.places[place][-1].id)

    def posts_in(self, place):
        if int(place) not in self.places:
            raise self.error(404, "Not found")
        return self.places[int(place)]

    def accept(self, text, place=THREAD, partner=None):
        """The bot's post, or None if it is held. With `partner`, it begins a conversation."""
        is_public = int(place) not in self.partners and not partner
        if len(text.encode("utf-16-le")) // 2 > (self.limit if is_public else self.private_limit):
            raise self.error(self.rejection, "Too long")
        if is_public and not self.may_reply:
            raise self.error(403, "You may not reply here")
        if (partner or self.partners.get(int(place))) in self.refuses_messages_to:
            raise self.error(403, "Cannot send messages to this user")
        waited = (self.now() - self._last_post).total_seconds() if self._last_post else 999
        if not self.is_staff and waited < self.seconds_between_posts:
            raise self.too_fast(self.seconds_between_posts - waited)
        self._fault = self.next_write.pop(0) if self.next_write else None
        if self._fault == "lost":
            raise httpcore.ReadTimeout
        self._last_post = self.now()
        if self.is_moderated and is_public:
            return self.queue.append(text)
        self.last_place = self.open(partner) if partner else int(place)
        self.posts_in(self.last_place)
        return self.say(BOT, text, self.last_place)

    def accept_thread(self, board, title, text):
        """The id of the bot's new thread, or None if it is held. Only board 5 takes threads."""
        if int(board) != 5:
            raise self.error(403, "You may not open a thread there")
        if self.is_moderated:
            return self.queue.append(text)
        self._fault = self.next_write.pop(0) if self.next_write else None
        place = self._next_id()
        self.places[place], self.titles[place] = [], title
        if text:
            self.say(BOT, text, place)
        return place

    def keep_upload(self, image):
        if not self.may_upload:
            raise self.error(403, "You may not upload")
        assert image.startswith(b"\x89PNG")
        self.uploads.append(image)
        return len(self.uploads)

    def answer(self, request):
        self.requests.append(request)
        self._fault = None
        try:
            if self.is_throttled:
                raise Reply(429, "Slow down", {"Retry-After": 600})
            self.authorise(request)
            reply = self._dispatch(request)
        except Reply as refusal:
            reply = refusal
        except (AssertionError, LookupError, TypeError, ValueError):
            self.crashes.append(traceback.format_exc())
            raise
        if self._fault == "slow":
            raise httpcore.ReadTimeout
        reply = Reply(502, "<h1>Bad gateway</h1>") if self._fault == "502" else reply
        reply.headers.setdefault("Date", format_datetime(self.now(), usegmt=True))
        return reply

    def _dispatch(self, request):
        for handler in self._routes:
            method, pattern = handler.route
            if method == request.method and (found := pattern.fullmatch(request.path)):
                body = handler(self, request, *found.groups())
                return body if isinstance(body, Reply) else Reply(200, body)
        raise self.error(404, "Not found")


def name_of(user_id):
    return next(name for name, id in USERS.items() if id == int(user_id))


def page_of(items, number, size=20):
    return items[(number - 1) * size : number * size], max(1, -(-len(items) // size))
