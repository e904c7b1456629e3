"""Discord. The thread is a channel, or a thread in one. Nobody can join or leave a bot's DM."""

import json
import re
from collections.abc import Iterator
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from app.features.forum.adapters import base
from app.features.forum.adapters.base import ApiForum, Check, ForumMessage, Outgoing, User
from app.features.forum.markup import from_markdown
from app.features.posts.dialects import Markdown
from app.i18n import msg
from app.typed_text import find_named

_PAGE = _MOST_MENTIONS = 100
_PLAIN, _REPLY = 0, 19
_THREADS = (10, 11, 12)
_ADMINISTRATOR, _SEND, _ATTACH, _HISTORY, _SEND_IN_THREADS = (1 << n for n in (3, 11, 15, 16, 38))
_MESSAGE_CONTENT = 1 << 18 | 1 << 19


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
    origin, api_path = "https://discord.com", "/api/v10"
    sends_image_with_post = True

    def headers(self) -> dict[str, str]:
        agent = f"DiscordBot ({self.login.site}, 1)"
        return {"Authorization": f"Bot {self.login.key}", "User-Agent": agent}

    def me(self) -> User:
        account = self.get("/users/@me")
        self._me = User.of(account["id"], account["username"])
        return self._me

    def checks(self) -> Iterator[Check]:
        """Without the first two permissions, Discord returns empty results and no error."""
        channel = self.get(f"/channels/{self.login.thread}")
        is_thread = channel["type"] in _THREADS
        parent = channel
        if is_thread:
            parent = self.get(f"/channels/{base.identifier(channel['parent_id'])}")
        rights = self._rights(parent)
        yield base.READ, bool(rights & _HISTORY)
        flags = self.get("/applications/@me").get("flags", 0)
        yield msg("The Message Content intent"), bool(flags & _MESSAGE_CONTENT)
        is_locked = channel.get("thread_metadata", {}).get("locked")
        may_send = bool(rights & (_SEND_IN_THREADS if is_thread else _SEND))
        yield base.REPLY, may_send and not is_locked
        yield base.UPLOAD, bool(rights & _ATTACH)

    def _rights(self, channel: Any) -> int:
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
        found = (User.of(each["user"]["id"], each["user"]["username"]) for each in members)
        return find_named(name, found, lambda user: user.name)

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        before: dict[str, int] = {}
        while True:
            page = self.get(self._messages(conversation), limit=_PAGE, **before)
            yield [_parse(each, self._me) for each in page if each["type"] in (_PLAIN, _REPLY)]
            if len(page) < _PAGE:
                return
            before = {"before": min(int(each["id"]) for each in page)}

    def _messages(self, conversation: str | None) -> str:
        return f"/channels/{conversation or self.login.thread}/messages"

    def conversations(self, since: datetime) -> None:
        return None

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        once = {"nonce": post.reference, "enforce_nonce": True}
        self._write("POST", self._messages(conversation), post, once)
        return True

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


def _parse(message: Any, bot: User) -> ForumMessage:
    """A mention of the bot becomes its name, as on other forums. Other mentions are dropped."""
    text = re.sub(rf"<@!?{bot.id}>", lambda _: f"@{bot.name}", message["content"])
    return ForumMessage(
        base.identifier(message["id"]),
        User.of(message["author"]["id"], message["author"]["username"]),
        from_markdown(re.sub(r"<@[!&]?\d+>", "", text)),
        base.parse_time(message["timestamp"]),
        base.parse_time(edited) if (edited := message.get("edited_timestamp")) else None,
        message["content"],
    )
