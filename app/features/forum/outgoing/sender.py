"""Sends each outbox message to the forum exactly once, though few forums deduplicate requests.

Each part carries a reference, and each attempt is recorded first. After an attempt that may have
arrived, the forum is read, and the part is sent again only if no post of the bot has its reference.
"""

from dataclasses import asdict, dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select, update

from app.features.forum.adapters import API_FORUMS
from app.features.forum.adapters.base import ApiForum, ForumError, MustWait, Outgoing, Upload, User
from app.features.forum.budget import Budget, Use
from app.features.forum.client import CLOCK_SLACK, connect
from app.features.forum.members import link_of, played_by
from app.features.forum.models import Contact, Link, Member
from app.features.forum.outgoing import first_post, open_orders
from app.features.forum.outgoing.conversations import replace_conversation
from app.features.forum.outgoing.guide import venue_of
from app.features.forum.outgoing.private import UNREACHED, note_unreached
from app.features.forum.outgoing.titles import title_of
from app.features.forum.outgoing.updates import take_update
from app.features.forum.queue import from_data, to_data, warn_moderators
from app.features.posts.document import Picture, Post, SmallPrint
from app.features.posts.pictures import map_png
from app.features.posts.reports import has_report, phase_post
from app.features.posts.splitter import parts
from app.features.seat_links.links import link_of_seat, reveal
from app.features.seat_links.models import SeatLink
from app.i18n import Message, msg
from app.server.outbox import WAITING, DeliveryError, DeliveryPostponed, OutboxMessage
from app.server.play import LoadedGame
from app.server.play.loaded_game import lock_game, read_game
from app.server.site import Site

SETTLE_TIME = timedelta(seconds=90)
"""How long a forum may take to finish a request that it never answered."""
_GIVE_UP_AFTER = timedelta(days=7)
_REJECTIONS, _UPLOAD_TRIES, _TRIES_PER_CONVERSATION = 10, 3, 4
_TRIES_BEFORE_NOTE = _TRIES_PER_CONVERSATION + 2
"""By then a flood limit has passed, and a new conversation has been tried."""
_LONGEST_QUIET = 60


def send(site: Site, message: OutboxMessage) -> None:
    if task := message.payload.get("task"):
        _TASKS[task](site, message)
        return
    if (budget := _budget_of(site, message)) is None:
        return
    if seconds := budget.wait():
        raise DeliveryPostponed(seconds)
    delivery = _prepare(site, message)
    if delivery is None:
        return
    try:
        delivery.run(budget)
    except MustWait as error:
        raise DeliveryPostponed(error.wait) from None
    except ForumError as error:
        delivery.save(cause=error.reason.to_data())
        wait = max(error.wait, SETTLE_TIME.total_seconds() if delivery.is_unsure else 0)
        if error.wait:
            until = site.now() + timedelta(seconds=min(error.wait, _LONGEST_QUIET))
            with site.db.write() as session:
                link = update(Link).filter_by(game_id=message.game_id)
                session.execute(link.values(quiet_until=until))
        if error.is_refusal and message.attempts >= _TRIES_BEFORE_NOTE:
            delivery.note_unreached()
        is_rejected = error.status in (400, 413, 422) and message.attempts >= _REJECTIONS
        is_old = site.now() - message.created_at > _GIVE_UP_AFTER
        final = is_old or (is_rejected and _holds_up_a_post(site, message))
        raise DeliveryError(delivery.explain(error), wait=wait, final=final) from None


def _budget_of(site: Site, message: OutboxMessage) -> Budget | None:
    """An answer goes before reports and updates, and so does whatever it waits behind."""
    lane = select(OutboxMessage.payload).filter_by(lane=message.lane, status=WAITING)
    with site.db.read() as session:
        link = session.get(Link, message.game_id)
        payloads = session.scalars(lane).all() if message.payload["to"] else []
    if link is None or link.token != message.payload["token"]:
        return None
    is_answer = "replies" in message.payload or any("news" not in each for each in payloads)
    return Budget(site, link, Use.ANSWER if is_answer else Use.REPORT)


def _holds_up_a_post(site: Site, message: OutboxMessage) -> bool:
    """A forum rejects a bad post and one that comes too soon alike, so only this ends the tries."""
    later = select(OutboxMessage.payload).filter_by(lane=message.lane, status=WAITING)
    with site.db.read() as session:
        payloads = session.scalars(later.where(OutboxMessage.id > message.id))
        return message.lane is not None and any("task" not in each for each in payloads)


def _announce(site: Site, message: OutboxMessage) -> None:
    with lock_game(site, message.game_id or 0) as game:
        if (link := link_of(game)) and link.token == message.payload["token"]:
            open_orders.announce_open_orders(game, link)


_TASKS = {first_post.TASK: first_post.edit_first_post, open_orders.TASK: _announce}


def _prepare(site: Site, message: OutboxMessage) -> "Delivery | None":
    """Return None if there is nothing to send, or the link or the recipient is gone."""
    must_write = "news" in message.payload and "post" not in message.payload
    with (lock_game if must_write else read_game)(site, message.game_id or 0) as game:
        link, payload = link_of(game), message.payload
        player = played_by(game, payload["to"]) if payload["to"] else None
        to: Member | Contact | None = player[1] if player else None
        if to is None and not payload.get("needs_seat", True):
            to = game.session.get(Contact, (game.id, payload["to"]))
        if link is None or link.token != payload["token"] or (payload["to"] and not to):
            return None
        post = from_data(payload["post"]) if "post" in payload else None
        if must_write and player and (post := take_update(game, link, *player)):
            message.payload = {**payload, "post": to_data(post)}
            game.session.get_one(OutboxMessage, message.id).payload = message.payload
        if "window" in payload:
            post = _report(game, payload["window"], payload["since"], is_first=payload["is_first"])
        title = title_of(game)
        is_anonymous = bool(to) and game.options.anonymous
        seat_link = link_of_seat(game, player[0]) if player else None
    return post and Delivery(site, message, link, to, post, title, seat_link, is_anonymous)


def _report(game: LoadedGame, number: int, since: int, *, is_first: bool) -> Post | None:
    """If the phase has nothing to report, only call for orders."""
    if number > game.row.window:
        return None
    is_brief = not (is_first or since < number - 1 or has_report(game, number))
    if is_brief and not (number == game.row.window and game.window and not game.window.live):
        return None
    return phase_post(game, number, since, venue_of(game), introduces=is_first, is_brief=is_brief)


@dataclass
class Delivery:
    site: Site
    message: OutboxMessage
    link: Link
    to: Member | Contact | None
    post: Post
    title: str
    seat_link: SeatLink | None
    is_anonymous: bool
    is_unsure: bool = False
    is_writing: bool = False
    """An earlier error, such as a wrong key, says nothing about the recipient."""

    @property
    def adapter(self) -> type[ApiForum]:
        return API_FORUMS[self.link.kind]

    def __getitem__(self, key: str) -> Any:
        return self.message.payload.get(key)

    @property
    def done(self) -> int:
        return int(self["done"] or 0)

    @property
    def reference(self) -> str:
        return f"{self['reference']}P{self.done + 1}"

    def run(self, budget: Budget) -> None:
        self._wait_if_asked()
        has_map = any(isinstance(block, Picture) for block in self.post.blocks)
        is_for_good = self.adapter.sends_image_with_post and not self.adapter.uploads_for_edits
        if self["label"] == first_post.TASK and is_for_good:
            # An attached map could never be replaced.
            self.save(upload=None)
        needs_image = has_map and not self.done and "upload" not in self.message.payload
        image = map_png(self.site, self.link.game_id, self["window"]) if needs_image else None
        with connect(self.site, self.link, budget=budget) as (forum, bot):
            if self["tried_at"] and self._has_arrived(forum, bot):
                self._mark_sent()
            if self.done < len(self["parts"] or [""]):
                self._check_readers(forum, bot)
            if image and not self.adapter.sends_image_with_post:
                self._upload(forum, image)
                image = None
            if not self.done:
                self.save(parts=self._parts())
            while self.done < len(self["parts"]):
                self._send_part(forum, None if self.done else image)
        if self.to:
            noted = update(Contact).filter_by(game_id=self.link.game_id, user_id=self.to.user_id)
            with self.site.db.write() as session:
                session.execute(noted.where(Contact.is_unreached).values(is_unreached=False))

    def explain(self, error: ForumError) -> Message:
        if not (self.to and self.is_writing and error.is_refusal):
            return error.reason
        if self.is_anonymous:
            # The forum's own words may name the member.
            return UNREACHED
        return msg(
            "{name} has not received a message. {reason}", name=self.to.name, reason=error.reason
        )

    def note_unreached(self) -> None:
        if self.to and self.is_writing:
            with lock_game(self.site, self.link.game_id) as game:
                if link := link_of(game):
                    note_unreached(game, link, User(self.to.user_id or "", self.to.name))

    def _wait_if_asked(self) -> None:
        settled = self["busy_until"] and datetime.fromisoformat(self["busy_until"])
        if settled and settled > (latest := self.site.now() + SETTLE_TIME):
            # The system clock has been set back.
            settled = latest
            self.save(busy_until=latest.isoformat())
        until = max(filter(None, (settled, self.link.quiet_until)), default=self.site.now())
        if (seconds := (until - self.site.now()).total_seconds()) > 0:
            raise self._not_yet(seconds)

    def _not_yet(self, seconds: float) -> DeliveryError:
        cause = Message(**self["cause"]) if self["cause"] else msg("Waiting for the forum.")
        return DeliveryError(cause, wait=seconds)

    def save(self, **values: object) -> None:
        """Save progress in the payload, unless another process has taken the message over."""
        with self.site.db.write() as session:
            row = session.get_one(OutboxMessage, self.message.id, with_for_update=True)
            if row.payload != self.message.payload:
                raise self._not_yet(SETTLE_TIME.total_seconds())
            row.payload = self.message.payload = {**row.payload, **values}
            if "done" in values:
                # The backoff restarts with each part.
                row.attempts = self.message.attempts = 1

    def _mark_sent(self) -> None:
        self.save(done=self.done + 1, tried_at=None, busy_until=None)

    def _has_arrived(self, forum: ApiForum, bot: User) -> bool:
        since = datetime.fromisoformat(self["tried_at"]) - CLOCK_SLACK
        places = [self.to.conversation if self.to else None]
        if self.to and not self.to.conversation:
            places = [*(forum.conversations(since) or ())]
        for place in places:
            try:
                is_there = forum.has_posted(bot, place, self.reference, since)
            except ForumError as error:
                if not (place and error.status in (403, 404)):
                    raise
                continue
            if is_there:
                self._save_conversation(place)
                return True
        return False

    def _check_readers(self, forum: ApiForum, bot: User) -> None:
        """Never write into a conversation that the member has left, or that others can read."""
        if self.to is None or (place := self.to.conversation) is None:
            return
        readers, own = forum.readers(place), {bot.id, self.to.user_id}
        if readers is None or readers | {bot.id} == own:
            return
        with lock_game(self.site, self.link.game_id) as game:
            link, player = link_of(game), played_by(game, self.to.user_id or "")
            if link and player and player[1].conversation == place:
                replace_conversation(game, link, player[1], is_shared=bool(readers - own))
        self._save_conversation(None)

    def _upload(self, forum: ApiForum, image: bytes) -> None:
        """If the map cannot be uploaded, the post embeds it from this server."""
        try:
            made = forum.upload(image)
        except ForumError as error:
            may_retry = not error.is_refusal and self.message.attempts < _UPLOAD_TRIES
            if may_retry or isinstance(error, MustWait):
                raise
            made = None
        self.save(upload=made and asdict(made))

    def _parts(self) -> list[str]:
        upload, blocks = self["upload"] and Upload(**self["upload"]), list(self.post.blocks)
        if self.adapter.sends_image_with_post and "upload" not in self.message.payload:
            blocks = [block for block in blocks if not isinstance(block, Picture)]
        elif upload:
            blocks = [replace(b, url=upload.url) if isinstance(b, Picture) else b for b in blocks]
        limit = self.link.longest_post or self.adapter.dialect.limit
        if self.to:
            limit = min(limit, self.adapter.private_limit or limit)
        # The small print comes after a moderator's footer, so that the reference can join it.
        blocks.sort(key=lambda block: isinstance(block, SmallPrint))
        limit -= first_post.REFERENCE_LENGTH
        texts = parts(Post(self.post.title, blocks), self.adapter.dialect, limit)
        return texts[:1] if self["label"] == first_post.TASK else texts

    def _outgoing(self, image: bytes | None) -> Outgoing:
        text, attachment = self["parts"][self.done], None
        if self["upload"] and (upload := Upload(**self["upload"])).url in text:
            attachment = upload.attachment
            if upload.markup:
                text = text.replace(self.adapter.dialect.picture(upload.url, ""), upload.markup)
        text = reveal(self.site, self.seat_link, text)

        is_last = self.done + 1 == len(self["parts"])
        has_small_print = is_last and any(isinstance(b, SmallPrint) for b in self.post.blocks)
        text = self.adapter.dialect.with_reference(
            text, self.reference, has_small_print=has_small_print
        )
        return Outgoing(text, self.reference, attachment, image, self.title)

    def _send_part(self, forum: ApiForum, image: bytes | None) -> None:
        self.is_writing = True
        user = self.to and User(self.to.user_id or "", self.to.name)
        if self.to and user and not self.to.conversation:
            self._save_conversation(forum.open(user))
        now, place = self.site.now(), self.to.conversation if self.to else None
        first_tried, busy_until = self["tried_at"], (now + SETTLE_TIME).isoformat()
        self.save(tried_at=first_tried or now.isoformat(), busy_until=busy_until)
        self.is_unsure = True
        try:
            if user and not place:
                begun = forum.begin(user, self.title, self._outgoing(None))
                self._save_conversation(begun)
                is_shown = begun is not None
            else:
                is_shown = forum.send(place, self._outgoing(image))
        except ForumError as error:
            if not error.unsure:
                self.is_unsure = False
                self.save(tried_at=first_tried, busy_until=None)
                if image and error.status in (403, 413):
                    self.save(upload=None)
                # A conversation may be full, closed or left. The next attempt opens another.
                is_stuck = error.is_refusal and self.message.attempts == _TRIES_PER_CONVERSATION
                if error.status in (404, 422) or is_stuck:
                    self._save_conversation(None)
            raise
        self._mark_sent()
        self.is_unsure = False
        if not is_shown:
            with lock_game(self.site, self.link.game_id) as game:
                held = msg("The forum is holding a post of the bot for approval.")
                warn_moderators(game, held, log=True)

    def _save_conversation(self, place: str | None) -> None:
        if self.to and self.to.conversation != place:
            self.to.conversation = place
            same = update(type(self.to)).filter_by(game_id=self.to.game_id, user_id=self.to.user_id)
            with self.site.db.write() as session:
                session.execute(same.values(conversation=place))
