"""NodeBB. Private messages are chats, and only a logged-in session may upload."""

import re
from collections.abc import Iterator
from datetime import datetime
from itertools import count
from typing import Any
from urllib.parse import quote, urljoin

import httpx

from app.engine.characters import unescape_html
from app.features.forum.adapters import base
from app.features.forum.adapters.base import ApiForum, Check, ForumMessage, Outgoing, Upload, User
from app.features.forum.markup import from_html
from app.features.posts.dialects import Markdown
from app.i18n import msg

_MS = 1000
_MESSAGES, _ROOMS = 50, 20


class NodeBB(ApiForum):
    kind = "nodebb"
    dialect = Markdown(
        name="NodeBB", limit=32_767, shortest_post=8, has_tables=True, mention_form="@{handle}"
    )
    form_fields = {"key": None, "password": msg("NodeBB: the bot's password, to upload maps.")}
    address = re.compile(r"(?P<base>[^?#]+?)/topic/(?P<thread>\d+)\b")
    example = "https://forum.example.org/topic/123/the-war"
    board_address = re.compile(r"(?P<base>[^?#]+?)/category/(?P<board>\d+)\b")
    board_example = "https://forum.example.org/category/5/games"
    private_limit = 1000

    def headers(self) -> dict[str, str]:
        return {"Authorization": f"Bearer {self.login.key}"}

    def request(self, method: str, path: str, **request: Any) -> httpx.Response:
        """A token opens a session, which ends only just after the answer has been sent.

        A quick request with that session's cookie would be refused for lack of a CSRF token.
        """
        if "headers" not in request:
            self.http.cookies.clear()
        return super().request(method, path, **request)

    def me(self) -> User:
        """Only this call detects a wrong token. Other endpoints treat it as a guest."""
        try:
            account = self.get("/api/self")
        except base.ForumError as error:
            raise (base.wrong_key() if error.status in (401, 403) else error) from None
        if not isinstance(account, dict) or not account.get("uid"):
            raise base.wrong_key()
        self._me = User.of(account["uid"], unescape_html(account["username"]))
        return self._me

    def checks(self) -> Iterator[Check]:
        rights = self.get(f"/api/topic/{self.login.thread}")["privileges"]
        yield base.REPLY, bool(rights["topics:reply"])
        yield base.WRITE_PRIVATELY, self.may_list_conversations()
        yield base.POST_AS_MODERATOR, bool(rights["isAdminOrMod"])

    def find(self, name: str) -> User | None:
        found = self.get_or_none(f"/api/user/username/{quote(name, safe='')}")
        return None if found is None else User.of(found["uid"], unescape_html(found["username"]))

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        if conversation:
            yield from self._messages(conversation)
            return
        path = f"/api/topic/{self.login.thread}"
        first = self.get(path, page=1, sort="oldest_to_newest")
        for number in range(first["pagination"]["pageCount"], 0, -1):
            page = first if number == 1 else self.get(path, page=number, sort="oldest_to_newest")
            yield [
                _parse(post, post["pid"], post["uid"], post["user"])
                for post in page["posts"]
                # Skip federated posts, whose ids are URLs.
                if not post.get("deleted") and f"{post['pid']}{post['uid']}".isdigit()
            ]

    def _messages(self, chat: str) -> Iterator[list[ForumMessage]]:
        for start in count(0, _MESSAGES):
            page = self.get(f"/api/v3/chats/{chat}/messages", start=start)["response"]["messages"]
            yield [
                _parse(each, each["mid"], each["fromuid"], each.get("fromUser") or {})
                for each in page
                if not (each.get("system") or each.get("deleted"))
                if f"{each['mid']}{each['fromuid']}".isdigit()
            ]
            if len(page) < _MESSAGES:
                return

    def conversations(self, since: datetime) -> list[str]:
        return list(self.inbox(since))

    def inbox(self, since: datetime) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for start in range(0, base.MOST_PAGES * _ROOMS, _ROOMS):
            rooms = self.get("/api/v3/chats", start=start, perPage=_ROOMS)["response"]["rooms"]
            used = [each for each in rooms if each.get("teaser")]
            fresh = [r for r in used if base.parse_time(r["teaser"]["timestamp"], _MS) >= since]
            found |= {base.identifier(r["roomId"]): str(r["teaser"]["timestamp"]) for r in fresh}
            if len(fresh) < len(used) or len(rooms) < _ROOMS:
                break
        return found

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        if conversation:
            self.call("POST", f"/api/v3/chats/{conversation}", json={"message": post.text})
            return True
        made = self.call("POST", f"/api/v3/topics/{self.login.thread}", json={"content": post.text})
        return not made["response"].get("queued")

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        body = {"cid": int(board), "title": title, "content": post.text}
        made = self.call("POST", "/api/v3/topics", json=body)["response"]
        if made.get("queued"):
            raise base.held_for_approval()
        return f"{self.login.base}/topic/{base.identifier(made['tid'])}"

    def edit(self, post_id: str, post: Outgoing) -> None:
        self.call("PUT", f"/api/v3/posts/{post_id}", json={"content": post.text})

    def participants(self, conversation: str) -> set[str]:
        """A federated user's id is a URL."""
        users = self.get(f"/api/v3/chats/{conversation}/users")["response"]["users"]
        return {str(each["uid"]) for each in users}

    def open(self, user: User) -> str:
        made = self.call("POST", "/api/v3/chats", json={"uids": [int(user.id)]})
        return base.identifier(made["response"]["roomId"])

    def upload(self, image: bytes) -> Upload | None:
        if not self.login.password:
            return None
        login = {"username": self._me.name, "password": self.login.password}
        self.http.cookies.clear()
        self.call("POST", "/api/v3/utilities/login", json=login, headers={})
        proof = {"x-csrf-token": self.call("GET", "/api/config", headers={})["csrf_token"]}
        files = {"files[]": base.png(image)}
        made = self.call("POST", "/api/post/upload", files=files, headers=proof)
        return Upload(urljoin(self.login.base, made["response"]["images"][0]["url"]))


def _parse(post: Any, number: object, author: object, user: Any) -> ForumMessage:
    return ForumMessage(
        base.identifier(number),
        User.of(author, unescape_html(user.get("username", ""))),
        from_html(post["content"]),
        base.parse_time(post["timestamp"], _MS),
        base.parse_time(post["edited"], _MS) if post.get("edited") else None,
        post["content"],
    )
