"""What the stand-ins of forums without an API share: logins, and single private messages."""

from tests.features.forum.standins.board import BOT, THREAD, Board
from tests.features.forum.standins.wire import Reply


class FormBoard(Board):
    mention_form = "[b]{name}[/b]"
    login = {"user": BOT}
    charset = "utf-8"

    def __init__(self, clock):
        super().__init__(clock)
        self.sessions, self.passwords_tried = set(), []
        self.has_captcha, self.blocks_with = False, None
        self.marks_edits, self.may_read, self.slept = True, True, 0

    def seconds(self):
        """The time by which flood limits and the age of a form are judged."""
        return int(self.now().timestamp() + self.slept)

    def authorise(self, request):
        if self.blocks_with:
            raise Reply(*self.blocks_with)

    def cookie(self, request, name):
        pairs = (each.partition("=") for each in request.headers.get("cookie", "").split("; "))
        return next((value for key, _, value in pairs if key == name), None)

    def html(self, text, status=200, **headers):
        headers["Content-Type"] = f"text/html; charset={self.charset}"
        return Reply(status, text.encode(self.charset, "xmlcharrefreplace"), headers)

    def mail(self, *, sent):
        """The bot's messages, newest first, each with its place."""
        private = ((post, p) for p, posts in self.places.items() if p != THREAD for post in posts)
        own = [pair for pair in private if pair[1] in self.partners]
        return sorted((p for p in own if (p[0].author == BOT) == sent), key=lambda p: -p[0].id)

    def recipients(self, post, place):
        people = [BOT, self.partners[place], *self.guests.get(place, ())]
        return [name for name in people if name != post.author]

    def accept_message(self, text, to):
        """Tests find all of a member's messages in one place."""
        own = [p for p, who in self.partners.items() if who == to and p not in self.guests]
        return self.accept(text, own[-1]) if own else self.accept(text, partner=to)
