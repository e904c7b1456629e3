from tests.features.forum.standins.board import BOT, THREAD, USERS, Board, name_of, page_of
from tests.features.forum.standins.wire import Reply, route


class XenForo(Board):
    mention_form = "[USER={id}]@{name}[/USER]"
    kind, address = "xenforo", f"https://forum.test/threads/the-war-2.{THREAD}/page-2#post-9"
    board_address = "https://forum.test/forums/games.5/"
    limit = private_limit = 10_000
    rejection, seconds_between_posts = 400, 30
    scopes = None

    def quote(self, post):
        return f'[QUOTE="{post.author}, post: {post.id}, member: 45"]\n{post.text}\n[/QUOTE]\n'

    def error(self, status, text):
        return Reply(status, {"errors": [{"code": "error", "message": text, "params": []}]})

    def too_fast(self, wait):
        return self.error(400, f"You must wait at least {wait} seconds.")

    def authorise(self, request):
        if request.headers.get("xf-api-key") != self.key:
            raise self.error(401, f"API key {request.headers.get('xf-api-key')} was not found.")
        if request.media == "application/json":
            raise self.error(400, "Required input missing")

    def _page(self, request, place, noun):
        posts, last = page_of(self.posts_in(place), int(request.query.get("page", 1)))
        shown = [
            {
                f"{noun}_id": post.id,
                f"{noun}_date": int(post.at.timestamp()),
                "user_id": USERS[post.author],
                "username": post.author,
                "message": post.text,
            }
            for post in posts
        ]
        for post, each in zip(posts, shown, strict=True) if noun == "post" else ():
            edited = int(post.edited_at.timestamp()) if post.edited_at else 0
            each.update(last_edit_date=edited, message_state="visible")
        return {f"{noun}s": shown, "pagination": {"last_page": last}}

    @route("GET", "/api/")
    def _index(self, request):
        return {"key": {"allow_all_scopes": self.scopes is None, "scopes": self.scopes or []}}

    @route("GET", "/api/me/")
    def _me(self, request):
        return {"me": {"user_id": USERS[BOT], "username": BOT, "is_moderator": self.is_staff}}

    @route("GET", "/api/users/find-name")
    def _user(self, request):
        name = request.query["username"].title()
        return {"exact": {"user_id": USERS[name], "username": name} if name in USERS else None}

    @route("GET", r"/api/threads/(\d+)/")
    def _thread(self, request, place):
        return {"thread": {"can_reply": self.may_reply}}

    @route("GET", r"/api/threads/(\d+)/posts")
    def _posts(self, request, place):
        return self._page(request, place, "post")

    @route("GET", r"/api/conversations/(\d+)/messages")
    def _messages(self, request, place):
        return self._page(request, place, "message")

    @route("GET", "/api/conversations/")
    def _inbox(self, request):
        places, last = page_of(self.by_activity(), int(request.query.get("page", 1)))
        listed = [
            {"conversation_id": p, "last_message_date": int(self.places[p][-1].at.timestamp())}
            | {"last_message_id": self.places[p][-1].id}
            for p in places
        ]
        return {"conversations": listed, "pagination": {"last_page": last}}

    @route("POST", "/api/posts/")
    def _reply(self, request):
        post = self.accept(request.body["message"], request.body["thread_id"])
        if post and (key := request.body.get("attachment_key")):
            post.image = self.uploads[int(key.removeprefix("key")) - 1]
        return {"success": True, "post": {"message_state": "visible" if post else "moderated"}}

    @route("POST", "/api/threads/")
    def _start(self, request):
        place = self.accept_thread(*(request.body[n] for n in ("node_id", "title", "message")))
        state = "visible" if place else "moderated"
        return {"thread": {"thread_id": place or 0, "discussion_state": state}}

    @route("POST", "/api/conversations/")
    def _begin(self, request):
        self.accept(request.body["message"], partner=name_of(request.body["recipient_ids[]"]))
        return {"success": True, "conversation": {"conversation_id": self.last_place}}

    @route("POST", "/api/conversation-messages/")
    def _answer(self, request):
        self.accept(request.body["message"], request.body["conversation_id"])
        return {"success": True}

    @route("POST", "/api/attachments/new-key")
    def _upload(self, request):
        assert request.body["type"] == "post"
        assert int(request.body["context[thread_id]"]) in self.places
        number = self.keep_upload(request.body["attachment"])
        return {"key": f"key{number}", "attachment": {"attachment_id": number}}

    @route("POST", r"/api/posts/(\d+)/")
    def _edit(self, request, post_id):
        self.accept_edit(post_id, request.body["message"])
        return {"success": True}

    @route("GET", r"/api/conversations/(\d+)/")
    def _conversation(self, request, place):
        """`recipients` has those who left, and not the starter."""
        names, starter = (
            {*self.people_in(place), self.partners[int(place)]},
            self.posts_in(place)[0].author,
        )
        recipients = {USERS[name]: name for name in names - {starter}}
        return {"conversation": {"user_id": USERS[starter], "recipients": recipients}}
