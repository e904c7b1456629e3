"""Sends a letter exactly once, though only Discord has a way to say "this one again".

Each part carries a reference, and its attempt is written down first. After an attempt that may
have arrived, the forum is read, and the part is sent again only if the bot has no such post.
"""

from dataclasses import asdict, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import update

from app.features.forum.adapters import ADAPTERS
from app.features.forum.adapters.base import Forum, ForumError, Outgoing, Upload, User
from app.features.forum.client import CLOCK_SLACK, visiting
from app.features.forum.incoming.final_read import tell_moderators
from app.features.forum.members import link_of, played_by
from app.features.forum.models import Link, Member
from app.features.forum.outgoing.private_updates import take_news
from app.features.forum.outgoing.queue import from_data, to_data
from app.features.forum.outgoing.replies import deadline_blocks, heading_of
from app.features.posts.dialects import DIALECTS
from app.features.posts.document import Picture, Post
from app.features.posts.pictures import map_png
from app.features.posts.reports import is_news, phase_post
from app.features.posts.splitter import parts
from app.i18n import Message, msg
from app.server.outbox import DeliveryError, OutboxMessage
from app.server.play.loaded_game import LoadedGame, lock_game, read_game
from app.server.site import Site

SETTLING = timedelta(seconds=90)
"""How long a forum may take to finish a request that it never answered."""
_GIVE_UP_AFTER = timedelta(days=7)
_REJECTIONS, _UPLOAD_TRIES, _TRIES_IN_ONE_PLACE = 10, 3, 4
_REFERENCE_ROOM = 20
_LONGEST_QUIET = 60


def send(site: Site, letter: OutboxMessage) -> None:
    delivery = _prepared(site, letter)
    if delivery is None:
        return
    try:
        delivery.run()
    except ForumError as trouble:
        delivery.note(cause=trouble.reason.to_data())
        wait = max(trouble.wait, SETTLING.total_seconds() if delivery.is_unsure else 0)
        if trouble.wait:
            _keep_quiet(site, delivery.link, min(trouble.wait, _LONGEST_QUIET))
        is_rejected = trouble.status in (400, 413, 422) and letter.attempts >= _REJECTIONS
        final = is_rejected or site.now() - letter.created_at > _GIVE_UP_AFTER
        raise DeliveryError(trouble.reason, wait=wait, final=final) from None


def _keep_quiet(site: Site, link: Link, seconds: float) -> None:
    until = site.now() + timedelta(seconds=seconds)
    with site.db.write() as session:
        session.execute(update(Link).where(Link.game_id == link.game_id).values(quiet_until=until))


def _prepared(site: Site, letter: OutboxMessage) -> "Delivery | None":
    """None if there is nothing to say, or nobody left to say it to."""
    must_write = "news" in letter.payload and "post" not in letter.payload
    with (lock_game if must_write else read_game)(site, letter.game_id or 0) as game:
        link, payload = link_of(game), letter.payload
        player = played_by(game, payload["to"]) if payload["to"] else None
        if link is None or link.token != payload["token"] or (payload["to"] and not player):
            return None
        post = from_data(payload["post"]) if "post" in payload else None
        if must_write and player and (post := take_news(game, link, *player)):
            letter.payload = {**payload, "post": to_data(post)}
            game.session.get_one(OutboxMessage, letter.id).payload = letter.payload
        if "window" in payload:
            post = _report(game, payload["window"], payload["since"], is_first=payload["is_first"])
        title = f"{game.row.title[:60]} (Warpost #{game.id})"
    return post and Delivery(site, letter, link, player and player[1], post, title)


def _report(game: LoadedGame, number: int, since: int, *, is_first: bool) -> Post | None:
    """A phase that opens with nothing to tell still has a deadline."""
    if number <= game.row.window and (is_first or since < number - 1 or is_news(game, number)):
        return phase_post(game, number, since)
    if number == game.row.window and game.window and not game.window.live:
        return Post(heading_of(game), [*deadline_blocks(game)])
    return None


class Delivery:
    def __init__(
        self,
        site: Site,
        letter: OutboxMessage,
        link: Link,
        to: Member | None,
        post: Post,
        title: str,
    ) -> None:
        self.site, self.letter, self.link, self.to = site, letter, link, to
        self.post, self.title = post, title
        self.adapter, self.dialect = ADAPTERS[link.kind], DIALECTS[link.kind]
        self.is_unsure = False

    def __getitem__(self, key: str) -> Any:
        return self.letter.payload.get(key)

    @property
    def done(self) -> int:
        return int(self["done"] or 0)

    @property
    def reference(self) -> str:
        return f"{self['reference']}P{self.done + 1}"

    def run(self) -> None:
        self._wait_if_asked()
        has_map = any(isinstance(block, Picture) for block in self.post.blocks)
        needs_image = has_map and not self.done and "upload" not in self.letter.payload
        image = map_png(self.site, self.link.game_id, self["window"]) if needs_image else None
        with visiting(self.site, self.link) as (forum, bot):
            if self["tried_at"] and self._has_arrived(forum, bot):
                self._mark_sent()
            if image and not self.adapter.sends_image_with_post:
                self._upload(forum, image)
                image = None
            if not self.done:
                self.note(parts=self._parts())
            while self.done < len(self["parts"]):
                self._send_part(forum, None if self.done else image)

    def _wait_if_asked(self) -> None:
        settled = self["busy_until"] and datetime.fromisoformat(self["busy_until"])
        until = max(filter(None, (settled, self.link.quiet_until)), default=self.site.now())
        if (seconds := (until - self.site.now()).total_seconds()) > 0:
            raise self._not_yet(seconds)

    def _not_yet(self, seconds: float) -> DeliveryError:
        cause = Message(**self["cause"]) if self["cause"] else msg("Waiting for the forum.")
        return DeliveryError(cause, wait=seconds)

    def note(self, **values: object) -> None:
        """Saves progress, unless another process has taken the letter over."""
        with self.site.db.write() as session:
            row = session.get_one(OutboxMessage, self.letter.id, with_for_update=True)
            if row.payload != self.letter.payload:
                raise self._not_yet(SETTLING.total_seconds())
            row.payload = self.letter.payload = {**row.payload, **values}
            if "done" in values:
                # Backoff begins anew with each part.
                row.attempts = self.letter.attempts = 1

    def _mark_sent(self) -> None:
        self.note(done=self.done + 1, tried_at=None, busy_until=None)

    def _has_arrived(self, forum: Forum, bot: User) -> bool:
        since = datetime.fromisoformat(self["tried_at"]) - CLOCK_SLACK
        places = [self.to.conversation if self.to else None]
        if self.to and not self.to.conversation:
            places = [*(forum.conversations(since) or ())]
        for place in places:
            try:
                posts = forum.read(place, since)
            except ForumError as trouble:
                if not (place and trouble.status in (403, 404)):
                    raise
                continue
            if any(said.author.id == bot.id and self.reference in said.text for said in posts):
                self._keep_conversation(place)
                return True
        return False

    def _upload(self, forum: Forum, image: bytes) -> None:
        """Where the map cannot be uploaded, the post shows it from our own address."""
        try:
            made = forum.upload(image)
        except ForumError as trouble:
            if not trouble.is_refusal and self.letter.attempts < _UPLOAD_TRIES:
                raise
            made = None
        self.note(upload=made and asdict(made))

    def _parts(self) -> list[str]:
        upload, blocks = self["upload"] and Upload(**self["upload"]), list(self.post.blocks)
        if self.adapter.sends_image_with_post and "upload" not in self.letter.payload:
            blocks = [block for block in blocks if not isinstance(block, Picture)]
        elif upload:
            blocks = [replace(b, url=upload.url) if isinstance(b, Picture) else b for b in blocks]
        limit = self.link.longest_post or self.dialect.limit
        if self.to:
            limit = min(limit, self.adapter.private_limit or limit)
        return parts(Post(self.post.title, blocks), self.dialect, limit - _REFERENCE_ROOM)

    def _outgoing(self, image: bytes | None) -> Outgoing:
        text, attachment = self["parts"][self.done], None
        if self["upload"] and (upload := Upload(**self["upload"])).url in text:
            attachment = upload.attachment
            if upload.markup:
                text = text.replace(self.dialect.picture(upload.url, ""), upload.markup)
        return Outgoing(f"{text}\n\n{self.reference}", self.reference, attachment, image)

    def _send_part(self, forum: Forum, image: bytes | None) -> None:
        user = self.to and User(self.to.user_id or "", self.to.name)
        if self.to and user and not self.to.conversation:
            self._keep_conversation(forum.open(user))
        now, place = self.site.now(), self.to.conversation if self.to else None
        first_tried = self["tried_at"]
        self.note(tried_at=first_tried or now.isoformat(), busy_until=(now + SETTLING).isoformat())
        self.is_unsure = True
        try:
            if user and not place:
                self._keep_conversation(
                    begun := forum.begin(user, self.title, self._outgoing(None))
                )
                is_shown = begun is not None
            else:
                is_shown = forum.send(place, self._outgoing(image))
        except ForumError as trouble:
            if not trouble.unsure:
                self.is_unsure = False
                self.note(tried_at=first_tried, busy_until=None)
                if image and trouble.status in (403, 413):
                    self.note(upload=None)
                # A conversation may be full, closed or left. The next attempt opens another.
                if trouble.status in (404, 422) or (
                    trouble.is_refusal and self.letter.attempts == _TRIES_IN_ONE_PLACE
                ):
                    self._keep_conversation(None)
            raise
        self._mark_sent()
        self.is_unsure = False
        if not is_shown:
            with lock_game(self.site, self.link.game_id) as game:
                tell_moderators(game, msg("The forum is holding a post of the bot for approval."))

    def _keep_conversation(self, place: str | None) -> None:
        if self.to and self.to.conversation != place:
            self.to.conversation = place
            same = (Member.seat_id == self.to.seat_id, Member.user_id == self.to.user_id)
            with self.site.db.write() as session:
                session.execute(update(Member).where(*same).values(conversation=place))
