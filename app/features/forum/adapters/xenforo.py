"""XenForo 2.1 and later. Its requests are forms, not JSON."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import Any

from app.features.forum.adapters import base
from app.features.forum.adapters.base import ApiForum, Check, ForumMessage, Outgoing, Upload, User
from app.features.forum.markup import from_bbcode
from app.features.posts.dialects import BBCode
from app.i18n import msg

_SCOPES = (
    "thread:read",
    "thread:write",
    "attachment:write",
    "conversation:read",
    "conversation:write",
    "user:read",
)
_USER_HINT = msg("XenForo: only for a super user key, and as the bot's number.")


class XenForo(ApiForum):
    kind = "xenforo"
    dialect = BBCode(
        name="XenForo",
        limit=10_000,
        large="6",
        has_tables=True,
        small="[size=2]{}[/size]",
        mention_form="[USER={id}]@{name}[/USER]",
    )
    form_fields = {"user": _USER_HINT, "key": None}
    address = re.compile(
        r"(?P<base>[^?#]+?)/(?:index\.php\?)?threads/(?:[^/?#]*\.)?(?P<thread>\d+)(?![^/?#&])"
    )
    example = "https://forum.example.org/threads/the-war.123/"
    board_address = re.compile(
        r"(?P<base>[^?#]+?)/(?:index\.php\?)?forums/(?:[^/?#]*\.)?(?P<board>\d+)(?![^/?#&])"
    )
    board_example = "https://forum.example.org/forums/games.5/"
    # An edit can only add attachments, and a post holds few.
    uploads_for_edits = False
    lists_leavers = True

    def headers(self) -> dict[str, str]:
        """Only a super user key needs the id of the acting user."""
        acting = {"XF-Api-User": self.login.user} if self.login.user.isdigit() else {}
        return {"XF-Api-Key": self.login.key, **acting}

    def me(self) -> User:
        self._account = self.get("/api/me/")["me"]
        if not self._account.get("user_id"):
            raise base.wrong_key()
        return User.of(self._account["user_id"], self._account["username"])

    def checks(self) -> Iterator[Check]:
        key = self.get("/api/")["key"]
        # The manual says that `scopes` is a list. A map keyed by scope works here too.
        missing = [] if key["allow_all_scopes"] else [s for s in _SCOPES if s not in key["scopes"]]
        for scope in missing:
            yield msg("The key's scope {name}", name=scope), False
        thread = self.get(f"/api/threads/{self.login.thread}/")["thread"]
        yield base.REPLY, bool(thread["can_reply"]) and "thread:write" not in missing
        may_start = self._account.get("can_converse", True) and "conversation:write" not in missing
        yield base.WRITE_PRIVATELY, may_start and self.may_list_conversations()
        yield base.POST_AS_MODERATOR, bool(self._account.get("is_moderator"))

    def find(self, name: str) -> User | None:
        found = self.get("/api/users/find-name", username=name).get("exact")
        return User.of(found["user_id"], found["username"]) if found else None

    def pages(self, conversation: str | None) -> Iterator[list[ForumMessage]]:
        path, noun = f"/api/threads/{self.login.thread}/posts", "post"
        if conversation:
            path, noun = f"/api/conversations/{conversation}/messages", "message"
        first = self.get(path, page=1)
        for number in range(first["pagination"]["last_page"], 0, -1):
            page = first if number == 1 else self.get(path, page=number)
            yield [
                _parse(post, noun)
                for post in page[f"{noun}s"]
                if post.get("message_state", "visible") == "visible"
            ]

    def conversations(self, since: datetime) -> list[str]:
        return list(self.inbox(since))

    def inbox(self, since: datetime) -> dict[str, str | None]:
        found: dict[str, str | None] = {}
        for number in range(1, base.MOST_PAGES):
            page = self.get("/api/conversations/", page=number)
            listed = page["conversations"]
            fresh = [each for each in listed if base.parse_time(each["last_message_date"]) >= since]
            for each in fresh:
                stamp = each.get("last_message_id")
                found[base.identifier(each["conversation_id"])] = stamp and str(stamp)
            if len(fresh) < len(listed) or number >= page["pagination"]["last_page"]:
                break
        return found

    def send(self, conversation: str | None, post: Outgoing) -> bool:
        if conversation:
            fields = {"conversation_id": conversation, "message": post.text}
            self.call("POST", "/api/conversation-messages/", data=fields)
            return True
        fields = {"thread_id": self.login.thread, "message": post.text}
        if post.attachment:
            fields["attachment_key"] = post.attachment
        made = self.call("POST", "/api/posts/", data=fields)
        return bool(made["post"].get("message_state") != "moderated")

    def begin(self, user: User, title: str, post: Outgoing) -> str:
        fields = {"recipient_ids[]": user.id, "title": title, "message": post.text}
        made = self.call("POST", "/api/conversations/", data=fields)
        return base.identifier(made["conversation"]["conversation_id"])

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        fields = {"node_id": board, "title": title, "message": post.text}
        thread = self.call("POST", "/api/threads/", data=fields)["thread"]
        if thread.get("discussion_state") == "moderated":
            raise base.held_for_approval()
        return f"{self.login.base}/index.php?threads/{base.identifier(thread['thread_id'])}/"

    def edit(self, post_id: str, post: Outgoing) -> None:
        self.call("POST", f"/api/posts/{post_id}/", data={"message": post.text})

    def participants(self, conversation: str) -> set[str]:
        """`recipients` leaves out whoever began the conversation."""
        found = self.get(f"/api/conversations/{conversation}/")["conversation"]
        return set(map(base.identifier, (found["user_id"], *found["recipients"])))

    def upload(self, image: bytes) -> Upload:
        fields = {"type": "post", "context[thread_id]": self.login.thread}
        files = {"attachment": base.png(image)}
        made = self.call("POST", "/api/attachments/new-key", data=fields, files=files)
        number = base.identifier(made["attachment"]["attachment_id"])
        return Upload(f"attachment:{number}", made["key"], f"[ATTACH=full]{number}[/ATTACH]")


def _parse(post: Any, noun: str) -> ForumMessage:
    return ForumMessage(
        base.identifier(post[f"{noun}_id"]),
        User.of(post["user_id"], post["username"]),
        from_bbcode(post["message"]),
        base.parse_time(post[f"{noun}_date"]),
        base.parse_time(post["last_edit_date"]) if post.get("last_edit_date") else None,
        post["message"],
    )
