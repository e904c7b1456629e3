"""Discord. The thread is a channel, or a thread in one. Nobody can join or leave a bot's DM."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from app.features.forum.adapters import base
from app.features.forum.adapters.base import (
    ApiForum,
    Check,
    ForumError,
    ForumMessage,
    Outgoing,
    User,
)
from app.features.forum.adapters.names import named_member
from app.features.forum.markup import from_markdown
from app.features.posts.dialects import Markdown
from app.i18n import msg

_PAGE = _MOST_MENTIONS = 100
_PLAIN, _REPLY = 0, 19
_THREADS, _CATEGORY, _ONLY_THREADS = (10, 11, 12), 4, (15, 16)
_THREAD_TYPE_IN = {0: 11, 5: 10}
"""The public thread of a text channel, and of an announcement channel."""
_WEEK_IN_MINUTES = 10_080
_ADMINISTRATOR, _SEND, _ATTACH, _HISTORY, _SEND_IN_THREADS = (1 << n for n in (3, 11, 15, 16, 38))
_MESSAGE_CONTENT = 1 << 18 | 1 << 19
_NEEDS_INTENT = ("content", "attachments", "embeds", "components", "poll")
_HIDDEN_TEXT = msg(
    "Discord hides the text of members' posts from the bot. "
    "Switch on the Message Content intent, on the Bot page of Discord's Developer Portal."
)


class Discord(ApiForum):
    kind = "discord"
    dialect = Markdown(
        name="Discord", limit=2_000, has_images=False, small="-# {}", mention_form="<@{id}>"
    )
    form_fields = {"key": None}
    address = re.compile(
        r"(?P<base>https://(?:\w+\.)?discord(?:app)?\.com)/channels/\d+/"
        r"(?:\d+/threads/)?(?P<thread>\d+)\b"
    )
    example = "https://discord.com/channels/123/456"
    board_address = re.compile(
        r"(?P<base>https://(?:\w+\.)?discord(?:app)?\.com)/channels/\d+/(?P<board>\d+)/?$"
    )
    board_example = example
    origin, api_path = "https://discord.com", "/api/v10"
    sends_image_with_post = True
    requests_per_minute, limits_each_bot = 3000, True
    how_to_allow_messages = msg(
        "Open this server's menu, then Privacy Settings, and switch on Direct Messages."
    )

    def headers(self) -> dict[str, str]:
        agent = f"DiscordBot ({self.login.site}, 1)"
        return {"Authorization": f"Bot {self.login.key}", "User-Agent": agent}

    def me(self) -> User:
        account = self.get("/users/@me")
        self._me = User.of(account["id"], account["username"])
        return self._me

    def checks(self) -> Iterator[Check]:
        channel = self._channel()
        is_thread, rights = channel["type"] in _THREADS, self._rights(channel)
        yield base.READ, bool(rights & _HISTORY)
        flags = self.get("/applications/@me").get("flags", 0)
        yield msg("The Message Content intent"), bool(flags & _MESSAGE_CONTENT)
        is_locked = channel.get("thread_metadata", {}).get("locked")
        may_send = bool(rights & (_SEND_IN_THREADS if is_thread else _SEND))
        yield base.REPLY, may_send and not is_locked
        yield base.UPLOAD, bool(rights & _ATTACH)
        if not flags & _MESSAGE_CONTENT:
            raise ForumError(_HIDDEN_TEXT)

    def _channel(self) -> Any:
        channel = self.get(f"/channels/{self.login.thread}")
        if channel["type"] in (_CATEGORY, *_ONLY_THREADS):
            reason = msg("That channel holds no posts itself. Give the link of one of its threads.")
            raise ForumError(reason)
        return channel

    def _rights(self, channel: Any) -> int:
        if channel["type"] in _THREADS:
            channel = self.get(f"/channels/{base.identifier(channel['parent_id'])}")
        guild = base.identifier(channel["guild_id"])
        mine = self.get(f"/guilds/{guild}/members/{self._me.id}")["roles"]
        roles = [
            role for role in self.get(f"/guilds/{guild}/roles") if role["id"] in (guild, *mine)
        ]
        rights = reduce(or_, (int(role["permissions"]) for role in roles), 0)
        if rights & _ADMINISTRATOR:
            return -1
        for holders in ([guild], mine, [self._me.id]):
            overwrites = [o for o in channel.get("permission_overwrites", ()) if o["id"] in holders]
            rights &= ~reduce(or_, (int(each["deny"]) for each in overwrites), 0)
            rights |= reduce(or_, (int(each["allow"]) for each in overwrites), 0)
        return rights

    def find(self, name: str) -> User | None:
        guild = base.identifier(self.get(f"/channels/{self.login.thread}")["guild_id"])
        members = self.get(f"/guilds/{guild}/members/search", query=name, limit=100)
        users = [User.of(each["user"]["id"], each["user"]["username"]) for each in members]
        shown = [(each.get("nick"), each["user"].get("global_name")) for each in members]
        return named_member(name, dict(zip(users, shown, strict=True)))

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        before: dict[str, int] = {}
        while True:
            page = self.get(self._messages(conversation), limit=_PAGE, **before)
            posts = [each for each in page if each["type"] in (_PLAIN, _REPLY)]
            if not (conversation or before or page):
                self._require_history()
            if not conversation:
                self._require_text(posts)
            yield [_parse(each, self._me) for each in posts]
            if len(page) < _PAGE:
                return
            before = {"before": min(int(each["id"]) for each in page)}

    def _require_history(self) -> None:
        """A channel that the bot may not read looks empty, and gives no error."""
        if not self._rights(self._channel()) & _HISTORY:
            raise ForumError(msg("The bot needs the permission Read Message History."))

    def _require_text(self, posts: list[Any]) -> None:
        """Without the intent, a post is blank unless it is the bot's or mentions the bot."""
        others = [
            each
            for each in posts
            if self._me.id
            not in {user["id"] for user in (each["author"], *each.get("mentions", ()))}
        ]
        is_shown = any(each.get(field) for each in others for field in _NEEDS_INTENT)
        # A sticker and a forwarded post are blank with the intent too.
        blank = [e for e in others if not (e.get("sticker_items") or _is_forwarded(e))]
        if blank and not is_shown:
            raise ForumError(_HIDDEN_TEXT)

    def _messages(self, conversation: str | None) -> str:
        return f"/channels/{conversation or self.login.thread}/messages"

    def conversations(self, since: datetime) -> None:
        return None

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        once = {"nonce": post.reference, "enforce_nonce": True}
        self._write("POST", self._messages(conversation), post, once)
        return True

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        """A forum channel's thread begins with its first post, and a text channel's empty."""
        channel, path = self.get(f"/channels/{board}"), f"/channels/{board}/threads"
        body: dict[str, Any] = {"name": title, "auto_archive_duration": _WEEK_IN_MINUTES}
        if channel["type"] in _ONLY_THREADS:
            body["message"] = {"content": post.text, "allowed_mentions": {"parse": []}}
        elif channel["type"] in _THREAD_TYPE_IN:
            body["type"] = _THREAD_TYPE_IN[channel["type"]]
        else:
            raise ForumError(msg("That channel cannot hold threads."))
        thread = base.identifier(self.call("POST", path, json=body)["id"])
        if "message" not in body:
            try:
                self.send(thread, post)
            except ForumError as error:
                raise ForumError(error.reason, unsure=True) from None
        return f"{self.origin}/channels/{base.identifier(channel['guild_id'])}/{thread}"

    def edit(self, post_id: str, post: Outgoing) -> None:
        """Attachments that are not listed are removed."""
        kept = {"attachments": [{"id": 0}] if post.image else []}
        self._write("PATCH", f"{self._messages(None)}/{post_id}", post, kept)

    def _write(self, method: str, path: str, post: Outgoing, more: dict[str, Any]) -> None:
        # Escaping breaks every mention but the bot's own.
        mentioned = list(dict.fromkeys(re.findall(r"<@(\d+)>", post.text)))[:_MOST_MENTIONS]
        allowed = {"parse": [], **({"users": mentioned} if mentioned else {})}
        body = {"content": post.text, "allowed_mentions": allowed, **more}
        request: dict[str, Any] = {"json": body}
        if post.image:
            files = {"files[0]": base.png(post.image)}
            request = {"data": {"payload_json": json.dumps(body)}, "files": files}
        self.call(method, path, **request)

    def open(self, user: User) -> str:
        made = self.call("POST", "/users/@me/channels", json={"recipient_id": user.id})
        return base.identifier(made["id"])


def _is_forwarded(message: Any) -> bool:
    return bool(message["type"] == _PLAIN and message.get("message_reference"))


def _parse(message: Any, bot: User) -> ForumMessage:
    """A mention of the bot becomes its name, as on other forums. Other mentions are dropped."""
    text = re.sub(rf"<@!?{bot.id}>", lambda _: f"@{bot.name}", message["content"])
    return ForumMessage(
        base.identifier(message["id"]),
        User.of(message["author"]["id"], message["author"]["username"]),
        from_markdown(re.sub(r"<@[!&]?\d+>", "", text)),
        base.parse_time(message["timestamp"]),
        base.parse_time(edited) if (edited := message.get("edited_timestamp")) else None,
        message["content"] or " ".join(each["url"] for each in message.get("attachments", ())),
    )
