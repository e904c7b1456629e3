import json

from tests.features.forum.standins.board import BOT, THREAD, USERS, Board, name_of
from tests.features.forum.standins.wire import Reply, route

API = "/api/v10"
VIEW, SEND, ATTACH, HISTORY, SEND_IN_THREADS = (1 << n for n in (10, 11, 15, 16, 38))
MENTION = f"<@{USERS[BOT]}>"


def _is_for_bot(post):
    return post.author == BOT or MENTION in post.text


def _user(name):
    return {"id": str(USERS[name]), "username": name}


class Discord(Board):
    mention_form = "<@{id}>"
    kind, address = "discord", f"https://discord.com/channels/1/{THREAD}"
    host, board_address = "discord.com", "https://discord.com/channels/1/5"
    board_type = 0
    limit = private_limit = 2000
    rejection, seconds_between_posts = 400, 1
    sees_history = sees_content = True
    channel_type = 11
    """15 and 16 hold only threads."""
    nicknames, display_names = {}, {}

    def quote(self, post):
        return "".join(f"> {line}\n" for line in post.text.split("\n"))

    def error(self, status, text):
        return Reply(status, {"code": 50035, "message": text})

    def too_fast(self, wait):
        body = {"message": "You are being rate limited.", "retry_after": wait, "global": False}
        return Reply(429, body, {"Retry-After": wait})

    def authorise(self, request):
        assert request.headers["user-agent"].startswith("DiscordBot (")
        if request.headers.get("authorization") != f"Bot {self.key}":
            raise self.error(401, "401: Unauthorized")

    def whisper(self, author, text, *, anew=False):
        return super().whisper(author, text)

    @route("GET", f"{API}/users/@me")
    def _me(self, request):
        return _user(BOT)

    @route("GET", f"{API}/applications/@me")
    def _application(self, request):
        return {"flags": self.sees_content << 19}

    @route("GET", rf"{API}/channels/(\d+)")
    def _channel(self, request, place):
        if int(place) == THREAD or int(place) in self.titles:
            kind = self.channel_type
            return {"type": kind, "guild_id": "1", "parent_id": "2", "thread_metadata": {}}
        denied = SEND_IN_THREADS * (not self.may_reply) | HISTORY * (not self.sees_history)
        overwrites = [
            {"id": "1", "type": 0, "allow": "0", "deny": str(ATTACH)},
            {"id": "7", "type": 0, "allow": str(ATTACH * self.may_upload), "deny": "0"},
            {"id": str(USERS[BOT]), "type": 1, "allow": "0", "deny": str(denied)},
        ]
        return {"type": self.board_type, "guild_id": "1", "permission_overwrites": overwrites}

    @route("POST", rf"{API}/channels/(\d+)/threads")
    def _start(self, request, board):
        body = request.body
        assert "message" in body if self.board_type == 15 else body["type"] == 11
        text = body.get("message", {}).get("content")
        return {"id": str(self.accept_thread(board, body["name"], text))}

    @route("GET", f"{API}/guilds/1/roles")
    def _roles(self, request):
        rights = {"1": VIEW | SEND | HISTORY | ATTACH, "7": SEND_IN_THREADS, "8": 8}
        return [{"id": role, "permissions": str(bits)} for role, bits in rights.items()]

    @route("GET", rf"{API}/guilds/1/members/\d+")
    def _member(self, request):
        return {"roles": ["7"]}

    @route("GET", f"{API}/guilds/1/members/search")
    def _search(self, request):
        start = request.query["query"].lower()
        names = {n: (n, self.nicknames.get(n), self.display_names.get(n)) for n in USERS}
        return [
            {"user": {**_user(name), "global_name": shown}, "nick": nick}
            for name, nick, shown in names.values()
            if any(each.lower().startswith(start) for each in (name, nick, shown) if each)
        ]

    @route("POST", f"{API}/users/@me/channels")
    def _open(self, request):
        partner = name_of(request.body["recipient_id"])
        known = [place for place, each in self.partners.items() if each == partner]
        return {"id": str(known[0] if known else self.open(partner))}

    @route("GET", rf"{API}/channels/(\d+)/messages")
    def _messages(self, request, place):
        is_public, before = int(place) == THREAD, int(request.query.get("before", 2**63))
        posts = [post for post in reversed(self.posts_in(place)) if post.id < before]
        return [
            {
                "id": str(post.id),
                "type": 0,
                "author": _user(post.author),
                "content": post.text * (self.sees_content or not is_public or _is_for_bot(post)),
                "mentions": [_user(BOT)] * (MENTION in post.text),
                "timestamp": post.at.isoformat(),
                "edited_timestamp": post.edited_at and post.edited_at.isoformat(),
            }
            for post in posts[: int(request.query["limit"])]
            if (self.sees_history and self.channel_type == 11) or not is_public
        ]

    @route("POST", rf"{API}/channels/(\d+)/messages")
    def _send(self, request, place):
        body, image = request.body, request.body.get("files[0]")
        if image:
            body = json.loads(body["payload_json"])
            self.keep_upload(image)
        assert body["allowed_mentions"]["parse"] == []
        assert all(
            f"<@{id}>" in body["content"] for id in body["allowed_mentions"].get("users", ())
        )
        assert body["enforce_nonce"] is True
        assert len(body["nonce"]) <= 25
        if int(place) == THREAD and self.channel_type != 11:
            raise Reply(
                400, {"code": 50008, "message": "Cannot send messages in a non-text channel"}
            )
        if self.partners.get(int(place)) in self.refuses_messages_to:
            raise Reply(403, {"code": 50007, "message": "Cannot send messages to this user"})
        post = self.accept(body["content"], place)
        post.image = image
        return {"id": str(post.id)}

    @route("PATCH", rf"{API}/channels/\d+/messages/(\d+)")
    def _edit(self, request, post_id):
        body, image = request.body, request.body.get("files[0]")
        body = json.loads(body["payload_json"]) if image else body
        assert body["attachments"] == ([{"id": 0}] if image else [])
        self.accept_edit(post_id, body["content"]).image = image
        return {"id": post_id}
