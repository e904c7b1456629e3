"""SMF 2.1's ids, fields and limits, in markup of our own."""

import re
from datetime import timedelta
from html import escape
from urllib.parse import parse_qsl

from tests.features.forum.standins.board import BOT, THREAD, USERS, name_of
from tests.features.forum.standins.form_board import FormBoard
from tests.features.forum.standins.wire import Reply, route

TOKEN = '<input type="hidden" name="f3a9" value="session">'
REPLACED = re.compile(r"[\u200b\u00ad\ufeff]|(?<=\w)\u2060(?=\w)")
ALL_AT_ONCE, ONE_AT_A_TIME, CONVERSATIONS = range(3)


def profile(name):
    return f'<a href="index.php?action=profile;u={USERS[name]}">{escape(name)}</a>'


def shown(text):
    """Quotes and links, which the bot must not take for the forum's own."""
    text = re.sub(r"\[quote[^\]]*\]", "<blockquote>", escape(text).replace("\n", "<br>"))
    text = re.sub(r"\[url=([^\]]*)\]", r'<a class="bbc_link" href="\1">', text)
    return text.replace("[/quote]", "</blockquote>").replace("[/url]", "</a>")


class SMF(FormBoard):
    kind, address = "smf", f"https://forum.test/index.php?topic={THREAD}.msg7#msg7"
    limit = private_limit = 20_000
    rejection, flood_seconds, messages_an_hour = 400, 5, 20
    posts_a_page, mailbox_size = 15, None
    mention_form = "[member={id}]{name}[/member]"
    too_soon = "Faz menos de {} segundos."

    def __init__(self, clock):
        super().__init__(clock)
        self.subjects, self.tried_at, self.used_forms, self.too_fast_tries = {}, {}, set(), 0
        self.post_count, self.layout = 5, ALL_AT_ONCE
        self.is_newest_first = self.strips_inner_quotes = False

    def quote(self, post, link=None):
        text = post.text
        if self.strips_inner_quotes:
            text = re.sub(r"(?s)\[quote.*?\].+?\[/quote\]|\[/quote\]", "", text)
        header = f"link={link or f'msg={post.id}'} date={int(post.at.timestamp())}"
        return f"[quote author={post.author} {header}]\n{text}\n[/quote]"

    def page(self, content, status=200, *, head=""):
        own = f'<a id="profile_menu_top">{BOT}</a>' * self._is_in
        return self.html(
            '<html><head><script>\nvar smf_scripturl = "https://forum.test/index.php";\n'
            'var smf_session_id = "session";\nvar smf_session_var = "f3a9";\n'
            f"var smf_member_id = {USERS[BOT] * self._is_in};\n</script>{head}</head>"
            f"<body>{own}{content}</body></html>",
            status,
        )

    def xml(self, content):
        return self.html(f'<?xml version="1.0" encoding="UTF-8"?>\n<smf>\n{content}</smf>')

    def error(self, status, text, code="no_access"):
        return self.page(f'<div id="fatal_error"><h3>Erro</h3><p id="{code}">{text}</p></div>', 403)

    def _redirect(self, query, **headers):
        return Reply(302, "", {"Location": f"https://forum.test/index.php?{query}", **headers})

    def _editor(self, to, text="", *, more="", error="", has_captcha=False):
        return self.page(
            f'<form method="post" action="index.php?{to}" enctype="multipart/form-data">{TOKEN}'
            f'<div id="errors"><b>Erros:</b><p id="error_list">{error}</p></div>{more}'
            f'<input type="hidden" name="seqnum" value="{len(self.requests)}">'
            f'<input name="subject" value="Re: War"><textarea name="message">{escape(text)}'
            '</textarea><input type="submit" name="preview" value="Ok">'
            '<input type="submit" name="post" value="Ok">'
            + '<input name="post_vv[code]">' * (has_captcha or self.has_captcha)
            + "</form>"
        )

    def _fields(self, request):
        body = request.fields(self.charset)
        assert body["f3a9"] == "session" and "post" in body and "preview" not in body
        assert "post_vv[code]" not in body and body["seqnum"] not in self.used_forms
        assert 0 < len(body["subject"]) <= 80
        self.used_forms.add(body["seqnum"])
        return body | {"message": REPLACED.sub("\ufffd", body["message"])}

    def _keep_to_flood_limit(self, kind):
        """Even a moderator waits, and a try that is too soon starts the wait anew."""
        limit = 2 if self.is_staff or kind == "login" else self.flood_seconds
        waited, self.tried_at[kind] = self.seconds() - self.tried_at.get(kind, 0), self.seconds()
        if 0 <= waited <= limit:
            self.too_fast_tries += 1
            raise self.error(403, self.too_soon.format(limit), f"{kind}_WaitTime_broken")

    def authorise(self, request):
        super().authorise(request)
        request.query = dict(parse_qsl(request.raw_query, keep_blank_values=True, separator=";"))
        self._is_in = self.cookie(request, "SMFCookie7") in self.sessions
        if not self._is_in and not request.query.get("action", "").startswith("login"):
            raise self._login_form(request)

    @route("GET", "/index.php")
    def _get(self, request):
        query = request.query
        if "topic" in query and "action" not in query:
            return self._thread(*query["topic"].split("."))
        pages = {
            "login": self._login_form,
            "post": self._post_form,
            "quotefast": self._source,
            "suggest": self._members,
            "pm": self._message_form if "sa" in query else self._folder,
        }
        return pages.get(query.get("action"), lambda _: self.page("Oi"))(request)

    @route("POST", "/index.php")
    def _post(self, request):
        forms = {"login2": self._log_in, "post2": self._write}
        forms |= {"send2": self._send, "pmactions": self._delete}
        return forms[request.query.get("sa") or request.query["action"]](request)

    def _login_form(self, request, error=""):
        return self.page(
            f'<form id="frmLogin" method="post" action="index.php?action=login2">{TOKEN}'
            + f'<div class="errorbox">{error}</div>' * bool(error)
            + '<input name="user"><input type="password" name="passwrd">'
            + '<div class="g-recaptcha"></div>' * self.has_captcha
            + "</form>"
        )

    def _log_in(self, request):
        body = request.fields(self.charset)
        assert body["f3a9"] == "session"
        self._keep_to_flood_limit("login")
        self.passwords_tried.append(body["passwrd"])
        if (body["user"], body["passwrd"]) != (BOT, self.key):
            return self._login_form(request, "Wrong name or password.")
        self.sessions.add(session := f"s{len(self.passwords_tried)}")
        return self._redirect("action=login2;sa=check", **{"Set-Cookie": f"SMFCookie7={session}"})

    def _members(self, request):
        assert request.query["f3a9"] == "session"
        names = [n for n in USERS if n.lower().startswith(request.query["search"].lower())]
        return self.xml("".join(f'<item id="{USERS[n]}"><![CDATA[{n}]]></item>' for n in names))

    def _page_of(self, items, start):
        """Any place leads to its page, and one past the end to the last."""
        start = max(0, min(start, len(items) - 1)) // self.posts_a_page * self.posts_a_page
        return start, items[start : start + self.posts_a_page]

    def _article(self, post, to=""):
        subject = escape(self.subjects.get(post.id, "Oi"))
        return (
            f'<article id="msg{post.id}">{profile(post.author)}'
            f'<h5 id="subject_{post.id}">{subject}</h5>{to} Hoje'
            f'<div id="msg_{post.id}">{shown(post.text)}</div></article>'
        )

    def _thread(self, place, start):
        if not self.may_read:
            raise self.error(403, "Missing or off limits.", "topic_gone")
        posts = self.posts_in(place)[:: -1 if self.is_newest_first else 1]
        newest = 0 if self.is_newest_first else len(posts)
        start, listed = self._page_of(posts, newest if start.startswith("msg") else int(start))
        after = start + self.posts_a_page
        return self.page(
            f'<form action="index.php?action=quickmod2;topic={place}.{start}">'
            f"{''.join(map(self._article, listed))}</form>",
            head=f'<link rel="next" href="?topic={place}.{after}">' * (after < len(posts)),
        )

    def _find(self, post_id):
        threads = (posts for place, posts in self.places.items() if place not in self.partners)
        return next((p for posts in threads for p in posts if p.id == int(post_id)), None)

    def _source(self, request):
        post = self._find(request.query["quote"])
        if "modify" not in request.query:
            return self.xml(f"<quote>{escape(self.quote(post)) if post else ''}</quote>")
        is_marked = post and post.edited_at and post.edited_at - post.at > timedelta(seconds=90)
        edited = int(post.edited_at.timestamp()) if is_marked and self.marks_edits else 0
        number, text = (post.id, escape(post.text)) if post else (0, "")
        return self.xml(
            f'<message id="msg_{number}"><![CDATA[{text}]]></message><reason time="{edited}"/>'
        )

    def _post_form(self, request, error=""):
        query = request.query
        to = ";".join(f"{k}={query[k]}" for k in ("topic", "msg", "board") if k in query)
        if "msg" in query:
            if not (post := self._find(query["msg"])) or not self.may_edit:
                raise self.error(403, "You may not edit this.")
            return self._editor(f"action=post2;{to}", post.text, error=error)
        if not self.may_reply:
            raise self.error(403, "You may not reply here.")
        more = '<input type="hidden" name="last_msg" value="1">'
        more += '<input type="hidden" name="sticky" value="0">' * self.is_staff
        return self._editor(f"action=post2;{to}", more=more, error=error)

    def _write(self, request):
        body, query = self._fields(request), request.query
        if "last_msg" in body:
            return self._post_form(request, "There are new replies.")
        if len(body["message"]) > self.limit:
            return self._post_form(request, f"At most {self.limit} characters.")
        if "msg" in query:
            self.accept_edit(query["msg"], body["message"])
            return self._redirect(f"topic={query['topic']}")
        self._keep_to_flood_limit("post")
        if "board" in query:
            self.places[place := self._next_id()], self.subjects[place] = [], body["subject"]
        else:
            place = query["topic"].partition(".")[0]
        self.accept(body["message"], place)
        return self._redirect(f"topic={place}.new#new" if "goback" in body else "board=2.0")

    def _keep_to_hourly_limit(self):
        recent = [p for p, _ in self.mail(sent=True) if self.now() - p.at < timedelta(hours=1)]
        if not self.is_staff and len(recent) >= self.messages_an_hour:
            raise self.error(403, f"At most {self.messages_an_hour}.", "pm_too_many_per_hour")

    def _message_form(self, request, error=""):
        """The hourly limit also refuses the form in which a message is quoted."""
        self._keep_to_hourly_limit()
        text = ""
        if "pmsg" in request.query:
            both = (*self.mail(sent=True), *self.mail(sent=False))
            post = next(post for post, _ in both if post.id == int(request.query["pmsg"]))
            text = self.quote(post, f"action=profile;u={USERS[post.author]}")
        to = "action=pm;sa=send2"
        return self._editor(to, text, error=error, has_captcha=self.post_count < 5)

    def _send(self, request):
        self._keep_to_hourly_limit()
        body = self._fields(request)
        self._keep_to_flood_limit("pm")
        post = self.accept_message(body["message"], name_of(body["recipient_to[]"]))
        self.subjects[post.id] = body["subject"]
        return self._redirect("action=pm;f=inbox;done=sent")

    def _folder(self, request):
        query = request.query
        assert query["sort"] == "date" and "desc" in query
        self.layout = (self.layout + ("view" in query)) % 3
        mail = self.mail(sent=query["f"] == "sent")
        if self.layout == CONVERSATIONS:
            mail = list({place: (post, place) for post, place in reversed(mail)}.values())[::-1]
        start, listed = self._page_of(mail, int(query["start"]))
        articles = [
            self._article(post, " ".join(map(profile, self.recipients(post, place))))
            for post, place in (listed if self.layout == ALL_AT_ONCE else listed[:1])
        ]
        boxes = (f'<input type="checkbox" name="pms[]" value="{post.id}">' for post, _ in listed)
        starts = range(0, len(mail), self.posts_a_page)
        width = 10 * len(self.mail(sent=False)) / (self.mailbox_size or 1)
        return self.page(
            f'<p class="capacity_bar"><i style="width: {width}em;"></i></p>'
            * bool(self.mailbox_size)
            + '<form method="post" action="index.php?action=pm;sa=pmactions;'
            + "conversation;" * (self.layout == CONVERSATIONS)
            + f'f={query["f"]};start={start}">{TOKEN}{"".join([*boxes, *articles])}'
            + "".join(f'<a href="?action=pm;start={each}">»</a>' for each in starts)
            + '<input type="submit" name="del_selected" value="Ok"></form>'
        )

    def _delete(self, request):
        body = request.fields(self.charset)
        for post, _ in self.mail(sent=request.query["f"] == "sent"):
            if body.get(f"pm_actions[{post.id}]") == "delete":
                self.delete(post)
        return self._redirect("action=pm")
