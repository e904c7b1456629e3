"""Discourse. A private conversation is a topic like any other."""

import re
from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Any
from urllib.parse import quote

from app.features.forum.adapters import base
from app.features.forum.adapters.base import ApiForum, Check, ForumMessage, Outgoing, Upload, User
from app.features.forum.markup import from_html, from_markdown
from app.features.posts.dialects import Markdown

_PAGE = 20
_REGULAR, _BY_MODERATOR = 1, 2


class Discourse(ApiForum):
    kind = "discourse"
    dialect = Markdown(
        name="Discourse",
        limit=32_000,
        has_tables=True,
        small="<small>{}</small>",
        mention_form="@{handle}",
    )
    form_fields = {"user": None, "key": None}
    address = re.compile(r"(?P<base>[^?#]+?)/t/(?:[^/?#]*[^/?#\d][^/?#]*/)?(?P<thread>\d+)\b")
    example = "https://forum.example.org/t/the-war/123"
    needs_user = True

    def headers(self) -> dict[str, str]:
        return {"Api-Key": self.login.key, "Api-Username": self.login.user}

    def me(self) -> User:
        self._account = self.get("/session/current.json")["current_user"]
        return User.of(self._account["id"], self._account["username"])

    def checks(self) -> Iterator[Check]:
        topic = self.get(f"/t/{self.login.thread}.json")
        yield base.REPLY, bool(topic["details"].get("can_create_post"))
        may_start = self._account.get("can_send_private_messages", self._account["trust_level"] > 0)
        yield base.WRITE_PRIVATELY, may_start and self.may_list_conversations()
        is_staff = self._account.get("staff") or topic["details"].get("can_moderate_category")
        yield base.POST_AS_MODERATOR, bool(is_staff)

    def find(self, name: str) -> User | None:
        found = self.get_or_none(f"/u/{quote(name, safe='')}.json")
        return None if found is None else User.of(found["user"]["id"], found["user"]["username"])

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        path = f"/t/{conversation or self.login.thread}"
        topic = self.get(f"{path}.json", include_raw="true")
        first = topic["post_stream"]["posts"]
        covered = max((post["post_number"] for post in first), default=1)
        after = int(topic["highest_post_number"])
        while after > covered:
            after = max(after - _PAGE, covered)
            page = self.get(f"{path}/posts.json", post_number=after, asc="true", include_raw="true")
            yield _parse(page["post_stream"]["posts"])
        yield _parse(first)

    def conversations(self, since: datetime) -> list[str]:
        found = []
        for box in ("private-messages", "private-messages-sent"):
            path = f"/topics/{box}/{quote(self.login.user, safe='')}.json"
            for number in range(base.MOST_PAGES):
                listed = self.get(path, **({"page": number} if number else {}))["topic_list"]
                fresh = [
                    t for t in listed["topics"] if base.parse_time(t["last_posted_at"]) >= since
                ]
                found += [base.identifier(each["id"]) for each in fresh]
                if len(fresh) < len(listed["topics"]) or not listed.get("more_topics_url"):
                    break
        return found

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        body = {"topic_id": int(conversation or self.login.thread), "raw": post.text}
        return bool(self.call("POST", "/posts.json", json=body).get("action") != "enqueued")

    def begin(self, user: User, title: str, post: Outgoing) -> str | None:
        body = {"archetype": "private_message", "target_recipients": user.name, "title": title}
        made = self.call("POST", "/posts.json", json={**body, "raw": post.text})
        return None if made.get("action") == "enqueued" else base.identifier(made["topic_id"])

    def edit(self, post_id: str, post: Outgoing) -> None:
        self.call("PUT", f"/posts/{post_id}.json", json={"post": {"raw": post.text}})

    def participants(self, conversation: str) -> set[str]:
        """Discourse's own `participants` are only those who have posted."""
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
