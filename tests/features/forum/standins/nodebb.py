from markdown_it import MarkdownIt

from tests.features.forum.standins.board import BOT, THREAD, USERS, Board, name_of, page_of
from tests.features.forum.standins.wire import Reply, route

PASSWORD = "open sesame 7"
_markdown = MarkdownIt("commonmark", {"html": False, "breaks": True})


def _ok(response):
    return {"status": {"code": "ok", "message": "OK"}, "response": response}


def _stamp(moment):
    return int(moment.timestamp() * 1000) if moment else 0


class NodeBB(Board):
    kind, address = "nodebb", f"https://forum.test/topic/{THREAD}/the-war/4"
    board_address = "https://forum.test/category/5/games"
    login = {"password": PASSWORD}
    limit, private_limit = 32_767, 1000
    rejection, seconds_between_posts = 400, 10
    shortest_post = 8

    def quote(self, post):
        lines = [f"@{post.author} [said](/post/{post.id}):", *post.text.split("\n")]
        return "".join(f"> {line}\n" for line in lines) + "\n"

    def error(self, status, text):
        return Reply(status, {"status": {"code": "bad-request", "message": text}, "response": {}})

    def too_fast(self, wait):
        return self.error(400, "You can only post once every 10 second(s)")

    def authorise(self, request):
        """A wrong token reads as a guest."""
        is_guest = request.headers.get("authorization") != f"Bearer {self.key}"
        is_unproven = request.method != "GET" and "x-csrf-token" not in request.headers
        if is_unproven and "express.sid" in request.headers.get("cookie", ""):
            raise Reply(403, "Forbidden")
        is_open = request.path.startswith(("/api/topic/", "/api/config", "/api/v3/utilities"))
        if is_guest and not is_open and request.path != "/api/post/upload":
            raise self.error(403, "You do not have enough privileges for this action.")

    def _shown(self, post):
        times = {"timestamp": _stamp(post.at), "edited": _stamp(post.edited_at)}
        return {"content": _markdown.render(post.text), "deleted": 0, **times}

    @route("GET", "/api/self")
    def _me(self, request):
        """The token's session may outlive the request."""
        cookie = {"Set-Cookie": "express.sid=token; Path=/"}
        return Reply(200, {"uid": USERS[BOT], "username": BOT}, cookie)

    @route("GET", "/api/user/username/(.+)")
    def _user(self, request, name):
        if name.title() not in USERS:
            raise self.error(404, "Not found")
        return {"uid": USERS[name.title()], "username": name.title()}

    @route("GET", r"/api/topic/(\d+)")
    def _topic(self, request, place):
        posts, last = page_of(self.posts_in(place), int(request.query.get("page", 1)))
        return {
            "posts": [
                {"pid": p.id, "uid": USERS[p.author], "user": {"username": p.author}}
                | self._shown(p)
                for p in posts
            ],
            "pagination": {"pageCount": last},
            "privileges": {"topics:reply": self.may_reply, "isAdminOrMod": self.is_staff},
        }

    @route("POST", r"/api/v3/topics/(\d+)")
    def _reply(self, request, place):
        post = self.accept(request.body["content"], place)
        return _ok({"pid": post.id} if post else {"queued": True})

    @route("POST", "/api/v3/topics")
    def _start(self, request):
        place = self.accept_thread(*(request.body[name] for name in ("cid", "title", "content")))
        return _ok({"tid": place} if place else {"queued": True})

    @route("POST", "/api/v3/chats")
    def _open(self, request):
        return _ok({"roomId": self.open(name_of(request.body["uids"][0]))})

    @route("GET", "/api/v3/chats")
    def _rooms(self, request):
        start = int(request.query["start"])
        places = self.by_activity()[start : start + int(request.query["perPage"])]
        teasers = {p: {"timestamp": _stamp(self.places[p][-1].at)} for p in places}
        return _ok({"rooms": [{"roomId": p, "teaser": each} for p, each in teasers.items()]})

    @route("POST", r"/api/v3/chats/(\d+)")
    def _chat(self, request, place):
        return _ok({"mid": self.accept(request.body["message"], place).id})

    @route("GET", r"/api/v3/chats/(\d+)/messages")
    def _messages(self, request, place):
        start = int(request.query["start"])
        posts = self.posts_in(place)[::-1][start : start + 50][::-1]
        messages = [
            {"mid": p.id, "fromuid": USERS[p.author], "fromUser": {"username": p.author}}
            | self._shown(p)
            for p in posts
        ]
        return _ok({"messages": messages})

    @route("POST", "/api/v3/utilities/login")
    def _log_in(self, request):
        if request.body != {"username": BOT, "password": PASSWORD}:
            raise self.error(403, "Invalid login credentials")
        return Reply(200, _ok({}), {"Set-Cookie": "express.sid=session; Path=/"})

    @route("GET", "/api/config")
    def _config(self, request):
        return {"csrf_token": "proof" if "express.sid" in request.headers.get("cookie", "") else ""}

    @route("POST", "/api/post/upload")
    def _upload(self, request):
        if "authorization" in request.headers or request.headers.get("x-csrf-token") != "proof":
            return Reply(403, "Forbidden")
        number = self.keep_upload(request.body["files[]"])
        return _ok({"images": [{"url": f"/assets/uploads/files/map{number}.png"}]})

    @route("PUT", r"/api/v3/posts/(\d+)")
    def _edit(self, request, post_id):
        return _ok({"pid": self.accept_edit(post_id, request.body["content"]).id})

    @route("GET", r"/api/v3/chats/(\d+)/users")
    def _users(self, request, place):
        return _ok({"users": [{"uid": USERS[name]} for name in self.people_in(place)]})
