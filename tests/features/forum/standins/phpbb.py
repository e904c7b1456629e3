"""phpBB 3.3's ids, fields and limits as its source has them, in markup of our own."""

from datetime import timedelta
from html import escape
from urllib.parse import parse_qsl

from tests.features.forum.standins.board import BOT, THREAD, USERS, name_of
from tests.features.forum.standins.form_board import FormBoard
from tests.features.forum.standins.wire import Reply, route

GUEST = 1


class PhpBB(FormBoard):
    origin = "https://forum.test"
    kind, address = "phpbb", f"{origin}/viewtopic.php?f=2&t={THREAD}&start=10"
    limit = private_limit = 60_000
    rejection, flood_seconds = 400, 15
    posts_a_page, messages_a_page, mailbox_size = 10, 25, 50
    date_format, zone = "%a %b %d, %Y %I:%M %p", timedelta(0)

    def __init__(self, clock):
        super().__init__(clock)
        self.subjects, self.wrote_at, self.too_fast_tries = {}, 0, 0
        self.marked, self.filed, self.held = set(), set(), set()
        """Edited posts that say so; messages in an inbox; and those that did not fit in one."""
        self.is_new_member, self.is_locked_out, self.sees_profiles = False, False, True

    def quote(self, post, key="post_id"):
        """A short quote stays on one line."""
        name = f'"{post.author}"' if " " in post.author else post.author
        time, user = int(post.at.timestamp()), USERS[post.author]
        header = f"[quote={name} {key}={post.id} time={time} user_id={user}]"
        gap = "\n" * (len(header + post.text) > 72 or "\n" in post.text)
        return f"{header}{gap}{post.text.strip()}{gap}[/quote]\n\n"

    def edit(self, post, text):
        """An edit of the thread's last post leaves no mark."""
        super().edit(post, text)
        if self.marks_edits and post not in self.places[THREAD][-1:]:
            self.marked.add(post.id)

    def name(self, name):
        if not self.sees_profiles:
            return f'<span class="username">{escape(name)}</span>'
        to = f"./memberlist.php?mode=viewprofile&amp;u={USERS[name]}"
        return f'<a class="username" href="{to}">{escape(name)}</a>'

    def page(self, content, status=200, *, head=""):
        own = f'<p id="username_logged_in"><b class="username">{BOT}</b></p>' * self._is_in
        own += '<a href="./mcp.php?i=main">Moderar</a>' * (self._is_in and self.is_staff)
        cookie = {} if self._is_in else {"Set-Cookie": f"phpbb3_x_u={GUEST}"}
        text = f'<html><head>{head}</head><body id="phpbb">{own}{content}</body></html>'
        return self.html(text, status, **cookie)

    def error(self, status, text, head=""):
        return self.page(f'<div id="message"><h2>Aviso</h2><p>{text}</p></div>', status, head=head)

    def _forward(self, to):
        return self.error(200, "Feito.", f'<meta http-equiv="refresh" content="3; url={to}">')

    def _form(self, name, to, content, *, error=""):
        return (
            f'<form id="{name}" method="post" action="./{escape(to)}">'
            + f'<p class="error">{error}</p>' * bool(error)
            + f'{content}<input type="hidden" name="creation_time" value="{self.seconds()}">'
            '<input type="hidden" name="form_token" value="token"></form>'
        )

    def _editor(self, request, text="", *, more="", error=""):
        content = (
            f'{more}<input name="subject" value="Re: War"><textarea id="message" name="message">'
            f'{escape(text)}</textarea><input type="submit" name="preview" value="Ok">'
            '<input type="submit" name="post" value="Ok">'
            + '<input name="confirm_code">'
            * self.has_captcha
        )
        to = f"{request.path[1:]}?{request.raw_query}"
        return self.page(self._form("postform", to, content, error=error))

    def _fields(self, request, button):
        body = request.fields(self.charset)
        assert body["form_token"] == "token" and button in body and "preview" not in body
        assert "confirm_code" not in body
        if not 0 < self.seconds() - int(body["creation_time"]) <= 7200:
            raise self.error(200, "The form was invalid.")
        return body

    def _keep_to_limits(self, request, text):
        """Posts and private messages share a timer, and its complaint names no time."""
        if len(text) > self.limit:
            raise self._editor(request, error=f"At most {self.limit} characters.")
        if not self.is_staff and 0 <= self.seconds() - self.wrote_at < self.flood_seconds:
            self.too_fast_tries += 1
            raise self._editor(request, error="Cedo demais.")
        self.wrote_at = self.seconds()

    def authorise(self, request):
        super().authorise(request)
        self._is_in = self.cookie(request, "phpbb3_x_sid") in self.sessions
        if not self._is_in and request.query.get("mode") != "login":
            raise self._login_form()

    def _login_form(self, error=""):
        """After three wrong passwords, the answer to the form has a captcha."""
        has_captcha = self.has_captcha or (self.is_locked_out and bool(error))
        content = (
            '<input name="username"><input type="password" name="password">'
            '<input type="submit" name="login" value="Ok">'
            + '<input name="confirm_code">'
            * has_captcha
        )
        return self.page(self._form("login", "ucp.php?mode=login", content, error=error))

    def _log_in(self, request):
        body = self._fields(request, "login")
        self.passwords_tried.append(body["password"])
        if (body["username"], body["password"]) != (BOT, self.key) or self.is_locked_out:
            return self._login_form("Wrong name or password.")
        self.sessions.add(session := f"s{len(self.passwords_tried)}")
        cookies = {
            "Set-Cookie": f"phpbb3_x_u={USERS[BOT]}",
            "set-cookie": f"phpbb3_x_sid={session}",
        }
        return Reply(302, "", {"Location": f"{self.origin}/index.php", **cookies})

    @route("GET", "/index.php")
    def _index(self, request):
        return self.page("Oi")

    @route("GET", "/memberlist.php")
    def _profile(self, request):
        if not self.sees_profiles:
            raise self.error(403, "You may not view profiles.")
        asked = request.query.get("un") or name_of(request.query["u"])
        if not (name := next((each for each in USERS if each.lower() == asked.lower()), None)):
            raise self.error(404, "No such user.")
        to = f"{self.origin}/memberlist.php?mode=viewprofile&amp;u={USERS[name]}"
        return self.page(f"<p>{name}</p>", head=f'<link rel="canonical" href="{to}">')

    def _printed(self, at):
        return (at + self.zone).strftime(self.date_format)

    def _article(self, name, post, heading):
        mark = ""
        if post.id in self.marked:
            mark = f"{self.name(post.author)} em {self._printed(post.edited_at)}, 2 vezes."
        return (
            f'<article id="{name}"><p class="author">{self.name(post.author)} {heading}</p>'
            f'<div class="content">{escape(post.text)}</div>'
            + f'<div class="notice">{mark}</div>' * bool(mark)
            + "</article>"
        )

    def _page_of(self, items, request, size):
        """A page can start anywhere. A start past the end gives the last page."""
        assert (request.query["sk"], request.query["sd"], request.query["st"]) == ("t", "d", "0")
        start = int(request.query.get("start", 0))
        start = start if start < len(items) else max(0, len(items) - 1) // size * size
        return items[start : start + size]

    @route("GET", "/viewtopic.php")
    def _thread(self, request):
        if not self.may_read:
            raise self.error(403, "You may not read this.")
        posts = self._page_of(self.posts_in(request.query["t"])[::-1], request, self.posts_a_page)
        time = '<time datetime="{:%Y-%m-%dT%H:%M:%S}+00:00">{}</time>'
        times = (time.format(post.at, self._printed(post.at)) for post in posts)
        return self.page("".join(map(self._article, (f"p{p.id}" for p in posts), posts, times)))

    @route("GET", "/posting.php")
    def _post_form(self, request):
        mode = request.query["mode"]
        if not (self.may_edit if mode == "edit" else self.may_reply):
            raise self.error(200, "You may not do this here.")
        if mode in ("reply", "post"):
            more = '<input type="hidden" name="topic_cur_post_id" value="1">'
            more += '<input type="file" name="fileupload">' * self.may_upload
            return self._editor(request, more=more)
        threads = (posts for place, posts in self.places.items() if place not in self.partners)
        posts = (p for posts in threads for p in posts if p.id == int(request.query["p"]))
        if not (post := next(posts, None)):
            raise self.error(404, "No such post.")
        return self._editor(request, post.text if mode == "edit" else self.quote(post))

    @route("POST", "/posting.php")
    def _write(self, request):
        body, query = self._fields(request, "post"), request.query
        if "topic_cur_post_id" in body:
            return self._post_form(request)
        if query["mode"] == "edit":
            self.accept_edit(query["p"], body["message"])
            return Reply(302, "", {"Location": f"./viewtopic.php?p={query['p']}"})
        self._keep_to_limits(request, body["message"])
        if query["mode"] == "post":
            self.places[place := self._next_id()], self.subjects[place] = [], body["subject"]
        else:
            place = query["t"]
        if not (post := self.accept(body["message"], place)):
            return self._forward("./viewforum.php?f=2")
        if "fileupload" in body:
            post.image = self.uploads[self.keep_upload(body["fileupload"]) - 1]
        to = f"t={place}" if query["mode"] == "post" else f"p={post.id}#p{post.id}"
        return Reply(302, "", {"Location": f"./viewtopic.php?{to}"})

    def _message(self, number):
        both = (*self.mail(sent=True), *self.mail(sent=False))
        return next(pair for pair in both if pair[0].id == int(number))

    @route("GET", "/ucp.php")
    def _private(self, request):
        query = request.query
        if query.get("mode") == "login":
            return self._login_form()
        if "folder" in query:
            return self._folder(request)
        if query["mode"] == "view":
            post, place = self._message(query["p"])
            to = " ".join(map(self.name, self.recipients(post, place)))
            return self.page(self._article(f"post-{post.id}", post, self._printed(post.at) + to))
        if self.is_new_member:
            return self.page(self._form("viewfolder", "ucp.php", "Not yet."))
        if "p" in query:
            return self._editor(request, self.quote(self._message(query["p"])[0], "msg_id"))
        if int(query["u"]) and name_of(query["u"]) in self.refuses_messages_to:
            return self._editor(request, error="Cannot send messages to this user")
        to = f'<input type="hidden" name="address_list[u][{query["u"]}]" value="to">'
        return self._editor(request, more=to * bool(int(query["u"])))

    def _file_new_messages(self, *, release):
        """Those that have come since the last look fit all together, or are all held back."""
        inbox = {post.id for post, _ in self.mail(sent=False)}
        self.held = set() if release else self.held
        new, filed = inbox - self.filed - self.held, inbox & self.filed
        if filed and len(filed) + len(new) > self.mailbox_size:
            self.held |= new
        else:
            self.filed |= new

    def _folder(self, request):
        folder = request.query["folder"]
        self._file_new_messages(release="release" in request.query)
        mail = self.mail(sent=folder != "inbox")
        mail = [pair for pair in mail if (pair[0].id in self.filed) == (folder != "outbox")]
        rows = "".join(
            f'<li><a href="./ucp.php?i=pm&amp;mode=view&amp;f=0&amp;p={post.id}">Oi</a>'
            f"{self.name(post.author if folder == 'inbox' else self.partners[place])}"
            f'<p><input type="checkbox" name="marked_msg_id[]" value="{post.id}"></p></li>'
            for post, place in self._page_of(mail, request, self.messages_a_page)
        )
        starts = range(self.messages_a_page, len(mail), self.messages_a_page)
        content = (
            f"<p>{100 * len(mail) // self.mailbox_size}% cheia ({len(mail)})</p><ul>{rows}</ul>"
            + '<a href="./ucp.php?i=pm&amp;folder=0&amp;release=1">Liberar</a>' * bool(self.held)
            + "".join(f'<a href="./ucp.php?i=pm&amp;start={each}">»</a>' for each in starts)
            + '<input type="submit" name="submit_mark" value="Ok">'
        )
        return self.page(self._form("viewfolder", f"ucp.php?i=pm&folder={folder}", content))

    @route("POST", "/ucp.php")
    def _submit(self, request):
        if request.query.get("mode") == "login":
            return self._log_in(request)
        if "folder" in request.query:
            return self._delete(request)
        body, to = self._fields(request, "post"), request.query["u"]
        assert body[f"address_list[u][{to}]"] == "to" and 0 < len(body["subject"]) <= 120
        self._keep_to_limits(request, body["message"])
        post = self.accept_message(body["message"], name_of(to))
        self.subjects[post.id] = body["subject"]
        return self._forward(f"./ucp.php?i=pm&amp;mode=view&amp;p={post.id}")

    def _delete(self, request):
        assert request.query["folder"] == "inbox", "a message in the outbox would be taken back"
        pairs = parse_qsl(request.content.decode(), keep_blank_values=True)
        ids = [value for name, value in pairs if name == "marked_msg_id[]"]
        assert dict(pairs)["mark_option"] == "delete_marked"
        if "confirm" in dict(pairs):
            for each in ids:
                self.delete(self._message(each)[0])
            return self._forward("./ucp.php?i=pm&amp;folder=0")
        self._fields(request, "submit_mark")
        content = "".join(f'<input type="hidden" name="marked_msg_id[]" value="{n}">' for n in ids)
        content += '<input type="hidden" name="mark_option" value="delete_marked">'
        content += '<input type="submit" name="confirm" value="Ok">'
        return self.page(self._form("confirm", "ucp.php?i=pm&folder=inbox", content))
