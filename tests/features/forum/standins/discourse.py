import re
import unicodedata
from datetime import timedelta

from tests.features.forum.standins.board import BOT, THREAD, USERS, Board
from tests.features.forum.standins.wire import Reply, route


class Discourse(Board):
    kind, address = "discourse", f"https://forum.test/t/the-war/{THREAD}/7"
    board_address = "https://forum.test/c/play/2024/5/l/latest"
    login = {"user": BOT}
    rejection, seconds_between_posts = 422, 5
    requests_per_minute, moderates_category = 60, False
    shortest_post, shortest_message = 20, 10

    def __init__(self, clock):
        super().__init__(clock)
        self.groups, self.full_names, self.begun = {}, {}, []
        self.trust_level, self.answered, self.refusals = None, [], 0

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
        ages = [(self.now() - at).total_seconds() for at in self.answered]
        recent = [age for age in ages[-self.requests_per_minute :] if 0 <= age <= 60]
        if len(recent) == self.requests_per_minute:
            self.refusals += 1
            raise self.too_fast(61 - recent[0])
        self.answered = [*self.answered[-self.requests_per_minute :], self.now()]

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
        return {"current_user": {**account, "trust_level": self.trust_level or int(self.is_staff)}}

    @route("GET", r"/u/search/users\.json")
    def _search(self, request):
        term = request.query["term"].lower()
        names = self.full_names.items()
        return {"users": [{"username": u, "name": n} for u, n in names if term in n.lower()]}

    @route("GET", r"/u/(.+)\.json")
    def _user(self, request, name):
        if name.title() not in USERS:
            raise self.error(404, "Not found")
        return {"user": {"id": USERS[name.title()], "username": name.title()}}

    @route("GET", r"/t/(\d+)\.json")
    def _topic(self, request, place):
        posts, details = self.posts_in(place), {"can_create_post": True} if self.may_reply else {}
        details["can_moderate_category"] = self.moderates_category
        # Only the request for the participants comes without `include_raw`.
        if int(place) in self.partners and (self.shows_participants or not request.query):
            users = [{"id": USERS[name], "username": name} for name in self.people_in(place)]
            details |= {"allowed_users": users, "allowed_groups": self.groups.get(int(place), [])}
        return {
            "post_stream": {"posts": self._shown(request, posts)},
            "highest_post_number": posts[-1].number if posts else 0,
            "user_id": USERS[posts[0].author] if posts else None,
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
            {
                "id": place,
                "last_posted_at": (last := self.places[place][-1]).at.isoformat(),
                "highest_post_number": last.number,
                "last_poster_username": last.author,
            }
            for place in self.by_activity()
            if any((post.author == BOT) == bool(sent) for post in self.places[place])
        ]
        start = 30 * int(request.query.get("page", 0))
        more = {"more_topics_url": "/more"} if len(topics) > start + 30 else {}
        return {"topic_list": {"topics": topics[start : start + 30], **more}}

    @route("POST", r"/posts\.json")
    def _create(self, request):
        body = request.body
        if len(body["raw"]) < 20 or any(post.text == body["raw"] for post in self.posted()[-5:]):
            raise self.error(422, "Body is too short, or too similar to what you recently posted")
        if "category" in body:
            self._check_title(body["title"], shortest=15)
            place = self.accept_thread(body["category"], body["title"], body["raw"])
            return {"topic_id": place} if place else {"action": "enqueued"}
        if body.get("archetype") == "private_message":
            self._check_title(body["title"], shortest=2)
            self._count_conversation()
            post = self.accept(body["raw"], partner=body["target_recipients"])
        else:
            self._check_replies_in_a_row(body["topic_id"])
            post = self.accept(body["raw"], body["topic_id"])
        return {"id": post.id, "topic_id": self.last_place} if post else {"action": "enqueued"}

    def _check_title(self, title, shortest):
        codes = re.findall(r":\w+:|(?<!\S)[:;]-?[()DP]", title)
        if len(codes) + sum(unicodedata.category(char) == "So" for char in title) > 1:
            raise self.error(422, "Title can't have more than 1 emoji")
        if len(title) < shortest or max(map(len, title.split())) > 30:
            raise self.error(422, "Title is too short, or seems unclear")

    def _count_conversation(self):
        self.begun = [at for at in self.begun if self.now() - at < timedelta(days=1)]
        if len(self.begun) >= 20 and not self.is_staff:
            raise self.too_fast((self.begun[0] + timedelta(days=1) - self.now()).total_seconds())
        self.begun.append(self.now())

    def _check_replies_in_a_row(self, place):
        authors = [post.author for post in self.posts_in(place)]
        is_moderator = self.is_staff or self.moderates_category
        is_exempt = is_moderator or place in self.partners or authors[:1] == [BOT]
        if authors[-3:] == [BOT] * 3 and not is_exempt:
            raise self.error(422, "No more than 3 consecutive replies are allowed.")

    @route("POST", r"/uploads\.json")
    def _upload(self, request):
        return {"short_url": f"upload://map{self.keep_upload(request.body['file'])}.png"}

    @route("PUT", r"/posts/(\d+)\.json")
    def _edit(self, request, post_id):
        return {"post": {"id": self.accept_edit(post_id, request.body["post"]["raw"]).id}}
