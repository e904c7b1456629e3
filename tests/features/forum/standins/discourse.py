from tests.features.forum.standins.board import BOT, THREAD, USERS, Board
from tests.features.forum.standins.wire import Reply, route


class Discourse(Board):
    kind, address = "discourse", f"https://forum.test/t/the-war/{THREAD}/7"
    login = {"user": BOT}
    rejection, seconds_between_posts = 422, 5

    def __init__(self, clock):
        super().__init__(clock)
        self.groups = {}

    def quote(self, post):
        return f'[quote="{post.author}, post:{post.number}, topic:123"]\n{post.text}\n[/quote]\n'

    def error(self, status, text):
        return Reply(status, {"errors": [text]})

    def too_fast(self, wait):
        body = {"errors": ["Slow down"], "error_type": "rate_limit"}
        return Reply(429, {**body, "extras": {"wait_seconds": wait}}, {"Retry-After": int(wait)})

    def authorise(self, request):
        if (request.headers.get("api-key"), request.headers.get("api-username")) != (self.key, BOT):
            raise self.error(403, "The API username or key is invalid.")

    def _shown(self, request, posts):
        return [
            {
                "id": post.id,
                "post_number": post.number,
                "user_id": USERS[post.author],
                "username": post.author,
                "created_at": post.at.isoformat(),
                "updated_at": (post.edited_at or post.at).isoformat(),
                "post_type": 1,
                "cooked": "",
                **({"raw": post.text} if request.query.get("include_raw") else {}),
            }
            for post in posts[:20]
        ]

    @route("GET", r"/session/current\.json")
    def _me(self, request):
        account = {"id": USERS[BOT], "username": BOT, "staff": self.is_staff}
        return {"current_user": {**account, "trust_level": int(self.is_staff)}}

    @route("GET", r"/u/(.+)\.json")
    def _user(self, request, name):
        if name.title() not in USERS:
            raise self.error(404, "Not found")
        return {"user": {"id": USERS[name.title()], "username": name.title()}}

    @route("GET", r"/t/(\d+)\.json")
    def _topic(self, request, place):
        posts, details = self.posts_in(place), {"can_create_post": True} if self.may_reply else {}
        # Only the request for the participants comes without `include_raw`.
        if int(place) in self.partners and not request.query:
            users = [{"id": USERS[name], "username": name} for name in self.people_in(place)]
            details |= {"allowed_users": users, "allowed_groups": self.groups.get(int(place), [])}
        return {
            "post_stream": {"posts": self._shown(request, posts)},
            "highest_post_number": posts[-1].number if posts else 0,
            "details": details,
        }

    @route("GET", r"/t/(\d+)/posts\.json")
    def _posts(self, request, place):
        posts, number = self.posts_in(place), int(request.query["post_number"])
        if request.query.get("asc") != "true":
            posts = [post for post in reversed(posts) if post.number < number]
        else:
            posts = [post for post in posts if post.number > number]
        return {"post_stream": {"posts": self._shown(request, posts)}}

    @route("GET", rf"/topics/private-messages(-sent)?/{BOT}\.json")
    def _inbox(self, request, sent):
        topics = [
            {"id": place, "last_posted_at": self.places[place][-1].at.isoformat()}
            for place in self.by_activity()
            if any((post.author == BOT) == bool(sent) for post in self.places[place])
        ]
        return {"topic_list": {"topics": topics}}

    @route("POST", r"/posts\.json")
    def _create(self, request):
        body = request.body
        if len(body["raw"]) < 20 or any(post.text == body["raw"] for post in self.posted()[-5:]):
            raise self.error(422, "Body is too short, or too similar to what you recently posted")
        if body.get("archetype") == "private_message":
            post = self.accept(body["raw"], partner=body["target_recipients"])
        else:
            post = self.accept(body["raw"], body["topic_id"])
        return {"id": post.id, "topic_id": self.last_place} if post else {"action": "enqueued"}

    @route("POST", r"/uploads\.json")
    def _upload(self, request):
        return {"short_url": f"upload://map{self.keep_upload(request.body['file'])}.png"}

    @route("PUT", r"/posts/(\d+)\.json")
    def _edit(self, request, post_id):
        return {"post": {"id": self.accept_edit(post_id, request.body["post"]["raw"]).id}}
