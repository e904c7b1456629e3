"""Discourse. A private conversation is a topic like any other."""

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

import httpx

from app.features.forum.adapters import base, limits
from app.features.forum.adapters.base import (
    ApiForum,
    Check,
    ForumError,
    ForumMessage,
    Outgoing,
    Upload,
    User,
)
from app.features.forum.adapters.names import named_member
from app.features.forum.markup import from_html, from_markdown
from app.features.posts.dialects import Markdown
from app.i18n import msg

_PAGE, _ACCOUNT_SECONDS = 20, 600
_REGULAR, _BY_MODERATOR = 1, 2
_IN_A_ROW, _CONVERSATIONS_A_DAY, _EDITS_A_DAY = 3, 20, 30
"""Discourse's default limits, which the API does not tell."""


class Discourse(ApiForum):
    kind = "discourse"
    dialect = Markdown(
        name="Discourse",
        limit=32_000,
        shortest_post=20,
        shortest_message=10,
        has_tables=True,
        small="<small>{}</small>",
        mention_form="@{handle}",
    )
    form_fields = {"user": None, "key": None}
    address = re.compile(r"(?P<base>[^?#]+?)/t/(?:[^/?#]*[^/?#\d][^/?#]*/)?(?P<thread>\d+)\b")
    example = "https://forum.example.org/t/the-war/123"
    board_address = re.compile(
        r"(?P<base>[^?#]+?)/c/(?:[^/?#]+/){0,3}(?P<board>\d+)(?:/[a-z/]*)?(?:[?#]|$)"
    )
    board_example = "https://forum.example.org/c/games/5"
    needs_user = True
    requests_per_minute = 60

    def headers(self) -> dict[str, str]:
        return {"Api-Key": self.login.key, "Api-Username": self.login.user}

    def me(self) -> User:
        """Remember the account for a while, or asking for it would double the requests."""
        self._topics: dict[str | None, Any] = {}
        remembered = self.memory.recall(self._account_key)
        self._account = json.loads(remembered) if remembered else self._load_account()
        return User.of(self._account["id"], self._account["username"])

    @property
    def _account_key(self) -> tuple[str, ...]:
        return *self.login.identity, f"account {self.now.timestamp() // _ACCOUNT_SECONDS}"

    def _load_account(self) -> Any:
        account = self.get("/session/current.json")["current_user"]
        self.memory.keep(self._account_key, json.dumps(account))
        return account

    def error_of(self, response: httpx.Response) -> ForumError:
        if response.status_code == 403:
            # The key may no longer be valid, which only `me` can tell.
            self.memory.keep(self._account_key, "")
        return super().error_of(response)

    def checks(self) -> Iterator[Check]:
        self._account = self._load_account()
        topic = self.get(f"/t/{self.login.thread}.json")
        yield base.REPLY, bool(topic["details"].get("can_create_post"))
        may_start = self._account.get("can_send_private_messages", self._account["trust_level"] > 0)
        yield base.WRITE_PRIVATELY, may_start and self.may_list_conversations()
        is_staff = self._account.get("staff") or topic["details"].get("can_moderate_category")
        yield base.POST_AS_MODERATOR, bool(is_staff)
        if not (is_staff or topic.get("user_id") == self._account["id"]):
            yield limits.more_in_a_row(_IN_A_ROW), False
        # A category's moderator meets these too.
        if not self._account.get("staff"):
            yield limits.more_conversations_a_day(_CONVERSATIONS_A_DAY), False
            yield limits.more_edits_a_day(_EDITS_A_DAY), False

    def find(self, name: str) -> User | None:
        if user := self._user(name):
            return user
        found = (self.get_or_none("/u/search/users.json", term=name) or {}).get("users", ())
        # The search gives no ids in older versions.
        fitting = named_member(name, {User("0", e["username"]): [e.get("name")] for e in found})
        return fitting and self._user(fitting.name)

    def _user(self, name: str) -> User | None:
        found = self.get_or_none(f"/u/{quote(name, safe='')}.json")
        return None if found is None else User.of(found["user"]["id"], found["user"]["username"])

    def read(self, conversation: str | None, since: datetime) -> list[ForumMessage]:
        self._highest = 0
        posts = super().read(conversation, since)
        if not conversation:
            self.memory.keep(self._highest_key, str(self._highest))
        return posts

    @property
    def _highest_key(self) -> tuple[str, ...]:
        return self.login.base, "highest post", self.login.thread

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        path = f"/t/{conversation or self.login.thread}"
        known = 0 if conversation else int(self.memory.recall(self._highest_key) or 0)
        # Knowing where the thread ended saves a request, unless it has grown much since.
        if known > _PAGE and 0 < len(tail := self._posts_after(path, known - _PAGE // 2)) < _PAGE:
            self._highest = max(post["post_number"] for post in tail)
            yield _parse(tail)
        topic = self._topics[conversation] = self.get(f"{path}.json", include_raw="true")
        first = topic["post_stream"]["posts"]
        covered = max((post["post_number"] for post in first), default=1)
        after = self._highest = int(topic["highest_post_number"])
        while after > covered:
            after = max(after - _PAGE, covered)
            yield _parse(self._posts_after(path, after))
        yield _parse(first)

    def _posts_after(self, path: str, number: int) -> Any:
        page = self.get(f"{path}/posts.json", post_number=number, asc="true", include_raw="true")
        return page["post_stream"]["posts"]

    def conversations(self, since: datetime) -> list[str]:
        return [*self.inbox(since), *self._list("private-messages-sent", since)]

    def inbox(self, since: datetime) -> dict[str, str | None]:
        return self._list("private-messages", since)

    def _list(self, box: str, since: datetime) -> dict[str, str | None]:
        path = f"/topics/{box}/{quote(self.login.user, safe='')}.json"
        found: dict[str, str | None] = {}
        for number in range(base.MOST_PAGES):
            listed = self.get(path, **({"page": number} if number else {}))["topic_list"]
            fresh = [t for t in listed["topics"] if base.parse_time(t["last_posted_at"]) >= since]
            found |= {base.identifier(each["id"]): self._stamp(each) for each in fresh}
            if len(fresh) < len(listed["topics"]) or not listed.get("more_topics_url"):
                break
        return found

    def _stamp(self, topic: Any) -> str | None:
        """The bot's answer leaves the stamp as it was, so it causes no further read."""
        if "highest_post_number" not in topic:
            return str(topic["last_posted_at"])
        is_own = topic.get("last_poster_username") == self._account["username"]
        return str(topic["highest_post_number"] - is_own)

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        body = {"topic_id": int(conversation or self.login.thread), "raw": post.text}
        try:
            return bool(self.call("POST", "/posts.json", json=body).get("action") != "enqueued")
        except ForumError as error:
            if conversation or error.status != 422 or not self._join_last_post(post):
                raise
        return True

    def _join_last_post(self, post: Outgoing) -> bool:
        """After three posts in a row, Discourse asks for an edit. Its words vary by language."""
        posts = self.read(None, self.now - timedelta(minutes=1))
        if len(posts) < _IN_A_ROW:
            posts = self.read(None, posts[0].at) if posts else []
        last = posts[-_IN_A_ROW:]
        if [each.author.id for each in last] != [str(self._account["id"])] * _IN_A_ROW:
            return False
        text = f"{last[-1].source}\n\n---\n\n{post.text}"
        try:
            self.edit(last[-1].id, replace(post, text=text))
        except ForumError as error:
            if not error.is_refusal:
                raise
            reason = msg("The bot may not post again until somebody else has posted in the thread.")
            raise ForumError(reason, status=409) from None
        return True

    def begin(self, user: User, title: str, post: Outgoing) -> str | None:
        body = {"archetype": "private_message", "target_recipients": user.name, "title": title}
        made = self.call("POST", "/posts.json", json={**body, "raw": post.text})
        return None if made.get("action") == "enqueued" else base.identifier(made["topic_id"])

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        body = {"category": int(board), "title": title, "raw": post.text}
        made = self.call("POST", "/posts.json", json=body)
        if made.get("action") == "enqueued":
            raise base.held_for_approval()
        return f"{self.login.base}/t/{base.identifier(made['topic_id'])}"

    def edit(self, post_id: str, post: Outgoing) -> None:
        self.call("PUT", f"/posts/{post_id}.json", json={"post": {"raw": post.text}})

    def participants(self, conversation: str) -> set[str]:
        """Discourse's own `participants` are only those who have posted."""
        details = self._topics.pop(conversation, {}).get("details", {})
        if "allowed_users" not in details:
            details = self.get(f"/t/{conversation}.json")["details"]
        if "allowed_users" not in details:
            # The message has been made a public topic.
            return {"everyone"}
        users = {base.identifier(each["id"]) for each in details["allowed_users"]}
        return users | {f"group {each['id']}" for each in details.get("allowed_groups", ())}

    def upload(self, image: bytes) -> Upload:
        fields = {"upload_type": "composer", "synchronous": "true"}
        made = self.call("POST", "/uploads.json", data=fields, files={"file": base.png(image)})
        return Upload(str(made["short_url"]))


def _edited_at(post: Any) -> datetime | None:
    """Compare times with a margin: a quick edit keeps `version`, and posting sets `updated_at`."""
    updated = base.parse_time(post["updated_at"])
    return updated if updated - base.parse_time(post["created_at"]) > timedelta(seconds=2) else None


def _parse(posts: list[Any]) -> list[ForumMessage]:
    return [
        ForumMessage(
            base.identifier(post["id"]),
            User.of(post["user_id"], post["username"]),
            from_markdown(post["raw"]) if "raw" in post else from_html(post["cooked"]),
            base.parse_time(post["created_at"]),
            _edited_at(post),
            post["raw"] if "raw" in post else post["cooked"],
        )
        for post in posts
        if post["post_type"] in (_REGULAR, _BY_MODERATOR) and post.get("user_id")
        if not (post.get("hidden") or post.get("user_deleted") or post.get("deleted_at"))
        # Anyone may edit a wiki post.
        if not post.get("wiki")
    ]
