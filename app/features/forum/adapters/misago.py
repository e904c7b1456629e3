"""Misago 0.39. It has no API keys: the bot logs in with its password, as a browser would."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any
from urllib.parse import urljoin

from app.features.forum.adapters import base, limits
from app.features.forum.adapters.base import ApiForum, Check, ForumMessage, Outgoing, Upload, User
from app.features.forum.markup import from_html
from app.features.posts.dialects import Markdown
from app.server.escaping import for_misago
from app.typed_text import find_named

_POSTS_A_DAY = 600
"""The default of `daily_post_limit`."""


class Misago(ApiForum):
    kind = "misago"
    dialect = Markdown(
        name="Misago",
        limit=60_000,
        shortest_post=5,
        shortest_message=5,
        escape=for_misago,
        small="[spoiler]{}[/spoiler]",
        mention_form="@{handle}",
    )
    form_fields = {"user": None, "key": base.PASSWORD_HINT}
    address = re.compile(r"(?P<base>[^?#]+?)/t/[^/?#]+/(?P<thread>\d+)\b")
    example = "https://forum.example.org/t/the-war/123/"
    board_address = re.compile(r"(?P<base>[^?#]+?)/c/[^/?#]+/(?P<board>\d+)\b")
    board_example = "https://forum.example.org/c/games/5/"
    needs_user = key_is_password = True

    def headers(self) -> dict[str, str]:
        """Over HTTPS, Django's CSRF check also requires its own URL as the referrer."""
        tokens = [each.value for each in self.http.cookies.jar if each.name.endswith("csrftoken")]
        return {"X-CSRFToken": "".join(filter(None, tokens[:1])), "Referer": self.login.base + "/"}

    def me(self) -> User:
        self._account = self.get("/api/auth/")
        if not self._account.get("id"):
            self.request("GET", "/")
            login = {"username": self.login.user, "password": self.login.key}
            self.call("POST", "/api/auth/", json=login)
            self._account = self.get("/api/auth/")
        return User.of(self._account["id"], self._account["username"])

    def checks(self) -> Iterator[Check]:
        rights = self._account["acl"]
        yield base.REPLY, bool(self.get(f"/api/threads/{self.login.thread}/")["acl"]["can_reply"])
        yield base.WRITE_PRIVATELY, bool(rights["can_start_private_threads"])
        yield base.POST_AS_MODERATOR, bool(rights["can_omit_flood_protection"])
        if not rights["can_omit_flood_protection"]:
            yield limits.more_posts_a_day(_POSTS_A_DAY), False

    def find(self, name: str) -> User | None:
        providers = self.get("/api/search/users/", q=name)
        users = next(each for each in providers if each["id"] == "users")["results"]["results"]
        found = (User.of(each["id"], each["username"]) for each in users)
        return find_named(name, found, lambda user: user.name)

    def _posts(self, conversation: str | None) -> str:
        place = f"private-threads/{conversation}" if conversation else None
        return f"/api/{place or f'threads/{self.login.thread}'}/posts/"

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        path = self._posts(conversation)
        first = self.get(path)["post_set"]
        for number in range(first["pages"], 0, -1):
            page = first if number == 1 else self.get(path, page=number)["post_set"]
            yield [
                _parse(post)
                for post in page["results"]
                if post["poster"] and post["content"] is not None
                if not (post["is_hidden"] or post["is_unapproved"])
            ]

    def conversations(self, since: datetime) -> list[str]:
        return list(self.inbox(since))

    def inbox(self, since: datetime) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        start = 0
        for _ in range(base.MOST_PAGES):
            page = self.get("/api/private-threads/", start=start)
            fresh = [t for t in page["results"] if base.parse_time(t["last_post_on"]) >= since]
            found |= {base.identifier(each["id"]): each["last_post_on"] for each in fresh}
            if len(fresh) < len(page["results"]) or not (start := page["next"]):
                break
        return found

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        return not self.call("POST", self._posts(conversation), json=_body(post))["is_unapproved"]

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        body = {"category": int(board), "title": title, "post": post.text}
        made = self.call("POST", "/api/threads/", json=body)
        return urljoin(self.login.base, made["url"])

    def edit(self, post_id: str, post: Outgoing) -> None:
        """Misago deletes the attachments that are not listed again."""
        self.call("PUT", f"{self._posts(None)}{post_id}/", json=_body(post))

    def participants(self, conversation: str) -> set[str]:
        thread = self.get(f"/api/private-threads/{conversation}/")
        return {base.identifier(each["id"]) for each in thread["participants"]}

    def begin(self, user: User, title: str, post: Outgoing) -> str:
        body = {"to": [user.name], "title": title, "post": post.text}
        return base.identifier(self.call("POST", "/api/private-threads/", json=body)["id"])

    def upload(self, image: bytes) -> Upload:
        made = self.call("POST", "/api/attachments/", files={"upload": base.png(image)})
        return Upload(urljoin(self.login.base, made["url"]["index"]), base.identifier(made["id"]))


def _body(post: Outgoing) -> dict[str, Any]:
    return {"post": post.text, "attachments": [int(post.attachment)] if post.attachment else []}


def _parse(post: Any) -> ForumMessage:
    return ForumMessage(
        base.identifier(post["id"]),
        User.of(post["poster"]["id"], post["poster"]["username"]),
        from_html(post["content"]),
        base.parse_time(post["posted_on"]),
        base.parse_time(post["updated_on"]) if post["edits"] else None,
        post["content"],
    )
