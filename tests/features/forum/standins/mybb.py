"""MyBB 1.8's ids, fields and limits, in markup of our own.

Merged posts stay separate in `places`, so that tests see each one. Only the pages join them.
"""

from datetime import timedelta
from html import escape

from tests.features.forum.standins.board import BOT, THREAD, USERS, name_of, page_of
from tests.features.forum.standins.form_board import FormBoard
from tests.features.forum.standins.wire import Reply, route

RULE = "\n[hr]\n"
NO_PERMISSION = 'Sem permissão. <a href="member.php?action=resendactivation">Ativar</a>'


def profile(name):
    return f'<a href="member.php?action=profile&amp;uid={USERS[name]}">{escape(name)}</a>'


class MyBB(FormBoard):
    kind, address = "mybb", f"https://forum.test/showthread.php?tid={THREAD}&page=2"
    limit = private_limit = 65_535
    rejection, flood_seconds = 400, 60
    posts_a_page, mailbox_size = 10, 200
    date_format, time_format, zone = "%m-%d-%Y", "%I:%M %p", timedelta(0)
    thread_error, is_locked_out = "", False
    too_soon = "Please wait {} more seconds."

    def __init__(self, clock):
        super().__init__(clock)
        self.merged, self.subjects, self.trash, self.wrote_at = set(), {}, set(), {}
        self.uncopied = set()

    def quote(self, post):
        header = f"pid='{post.id}' dateline='{int(post.at.timestamp())}'"
        return f'[quote="{post.author}" {header}]\n{post.text}\n[/quote]\n'

    def say(self, author, text, place=THREAD):
        merges = self._merges(author, text, place)
        post = super().say(author, text, place)
        self.merged |= {post.id} if merges else set()
        return post

    def _merges(self, author, text, place):
        if place in self.partners or not self.places[place]:
            return False
        last = self.joined(place)[-1]
        is_short = len(RULE.join([*(each.text for each in last), text]).encode()) <= self.limit
        is_recent = self.now() - last[0].at <= timedelta(hours=1)
        return last[0].author == author and is_recent and is_short

    def joined(self, place):
        posts = []
        for post in self.posts_in(place):
            if post.id in self.merged and posts:
                posts[-1].append(post)
            else:
                posts.append([post])
        return posts

    def _parts(self, post_id):
        threads = (place for place in self.places if place not in self.partners)
        return next((p for t in threads for p in self.joined(t) if p[0].id == int(post_id)), None)

    def _printed(self, at):
        local, age = at + self.zone, self.now() - at
        day, time = local.strftime(self.date_format), local.strftime(self.time_format)
        if age < timedelta(hours=12):
            return f'<span title="{day}, {time}">{age.seconds // 60} min</span>'
        return f'<span title="{day}">Ontem</span>, {time}' if age.days < 1 else f"{day}, {time}"

    def page(self, content, *, head="", **headers):
        now = (self.now() + self.zone).strftime(f"{self.date_format}, {self.time_format}")
        own = f'{profile(BOT)} <a href="member.php?action=logout">Sair</a>' * self._is_in
        return self.html(
            f'<html><head>{head}<script>var my_post_key = "key";</script></head><body>'
            f'<nav>{own}</nav>{content}<p id="current_time">Agora: {now}</p></body></html>',
            **headers,
        )

    def error(self, status, text):
        return self.page(f'<table><tr><td class="trow1">{text}</td></tr></table>')

    def _complain(self, text):
        return self.page(f'<div class="error"><ul><li>{text}</li></ul></div>')

    def _forward(self, to, **headers):
        return self.page("", head=f'<meta http-equiv="refresh" content="2;URL={to}">', **headers)

    def _form(self, to, action, text="", *, button="submit", more=""):
        return (
            f'<form method="post" action="{to}"><input type="hidden" name="my_post_key" '
            f'value="key"><input type="hidden" name="action" value="{action}">{more}'
            f'<input name="subject" value="RE: War"><textarea name="message">{escape(text)}'
            f'</textarea><input type="submit" name="{button}" value="Enviar">'
            '<input type="submit" name="previewpost" value="Ver">'
            + '<input name="imagestring">' * self.has_captcha
            + "</form>"
        )

    def _fields(self, request, action, button="submit"):
        body = request.fields(self.charset)
        assert (body["my_post_key"], body["action"]) == ("key", action)
        assert button in body and "previewpost" not in body and "imagestring" not in body
        return body

    def _keep_to_flood_limit(self, kind):
        waited = (
            (self.now() - self.wrote_at[kind]).total_seconds() if kind in self.wrote_at else 1e9
        )
        if not self.is_staff and waited <= self.flood_seconds:
            raise self._complain(self.too_soon.format(int(self.flood_seconds - waited) + 1))

    def authorise(self, request):
        super().authorise(request)
        self._is_in = self.cookie(request, "mybbuser") in self.sessions
        if not self._is_in and request.path != "/member.php":
            raise self.error(403, "Log in first.")

    @route("GET", "/member.php")
    def _login_form(self, request):
        fields = '<input name="username"><input type="password" name="password">'
        return self.page(self._form("member.php", "do_login", more=fields))

    @route("POST", "/member.php")
    def _log_in(self, request):
        body = self._fields(request, "do_login")
        self.passwords_tried.append(body["password"])
        if self.is_locked_out:
            fields = '<input type="password"><input name="imagestring">'
            return self.page(self._form("member.php", "do_login", more=fields))
        if (body["username"], body["password"]) != (BOT, self.key):
            return self._complain("Wrong name or password.")
        self.sessions.add(session := f"{USERS[BOT]}_{len(self.passwords_tried)}")
        return self._forward("index.php", **{"Set-Cookie": f"mybbuser={session}; path=/"})

    @route("GET", "/xmlhttp.php")
    def _users(self, request):
        if len(request.query["query"]) < 2:
            return self.html("")
        names = [name for name in USERS if name.startswith(request.query["query"])]
        users = [{"uid": str(USERS[name]), "text": name} for name in names]
        return Reply(200, users, {"Content-Type": "application/json"})

    def _post(self, number, parts, more=""):
        times = [*filter(None, (p.edited_at for p in parts)), *(p.at for p in parts[1:])]
        mark = f"({self._printed(max(times))} {profile(parts[0].author)})" if times else ""
        return (
            f'<article id="post_{number}">{profile(parts[0].author)} {more}'
            f'<i id="edited_by_{number}">{mark * self.marks_edits}</i>'
            f'<div id="pid_{number}">{escape(RULE.join(p.text for p in parts))}</div></article>'
        )

    @route("GET", "/showthread.php")
    def _thread(self, request):
        if self.thread_error or not self.may_read:
            raise self.error(200, self.thread_error or NO_PERMISSION)
        posts, asked = self.joined(request.query["tid"]), request.query.get("page", "1")
        last = page_of(posts, 1, self.posts_a_page)[1]
        number = last if asked == "last" else int(asked) if int(asked) <= last else 1
        shown = page_of(posts, number, self.posts_a_page)[0]
        to = f"showthread.php?tid={THREAD}" + f"&amp;page={number - 1}" * (number > 2)
        return self.page(
            f'<a class="pagination_previous" href="{to}">«</a>' * (number > 1)
            + f'<main id="posts">{"".join(self._post(p[0].id, p) for p in shown)}</main>'
            + '<form><input type="hidden" name="modtype"></form>' * self.is_staff
        )

    @route("GET", "/newreply.php")
    def _reply_form(self, request):
        if not self.may_reply:
            raise self.error(403, "You may not reply here.")
        text = ""
        if parts := self._parts(request.query.get("replyto", 0)):
            text = self.quote(parts[0]).partition("\n")[0]
            text += f"\n{RULE.join(each.text for each in parts)}\n[/quote]\n\n"
        to, file = f"newreply.php?tid={request.query['tid']}", '<input type="file" name="map[]">'
        return self.page(self._form(to, "do_newreply", text, more=file * self.may_upload))

    @route("POST", "/newreply.php")
    def _reply(self, request):
        body, place = self._fields(request, "do_newreply"), int(request.query["tid"])
        if len(body["message"].encode()) > self.limit:
            return self._complain(f"At most {self.limit} bytes.")
        if not self._merges(BOT, body["message"], place):
            self._keep_to_flood_limit("post")
        post = self.accept(body["message"], place)
        if post and post.id not in self.merged:
            self.wrote_at["post"] = self.now()
        if post and "map[]" in body:
            post.image = self.uploads[self.keep_upload(body["map[]"]) - 1]
        return self._forward(f"showthread.php?tid={place}")

    @route("GET", "/newthread.php")
    def _thread_form(self, request):
        return self.page(self._form(f"newthread.php?fid={request.query['fid']}", "do_newthread"))

    @route("POST", "/newthread.php")
    def _start_thread(self, request):
        body = self._fields(request, "do_newthread")
        self._keep_to_flood_limit("post")
        self.places[place := self._next_id()], self.subjects[place] = [], body["subject"]
        self.accept(body["message"], place)
        self.wrote_at["post"] = self.now()
        return self._forward(f"showthread.php?tid={place}")

    @route("GET", "/editpost.php")
    def _edit_form(self, request):
        if not (parts := self._parts(request.query["pid"])) or not self.may_edit:
            raise self.error(403, "You may not edit this.")
        to, text = f"editpost.php?pid={parts[0].id}", RULE.join(each.text for each in parts)
        return self.page(self._form(to, "do_editpost", text, button="submitbutton"))

    @route("POST", "/editpost.php")
    def _edit(self, request):
        texts = self._fields(request, "do_editpost", "submitbutton")["message"].split(RULE)
        for post, text in zip(self._parts(request.query["pid"]), texts, strict=True):
            if text != post.text:
                self.accept_edit(post.id, text)
        return self._forward(f"showthread.php?tid={THREAD}")

    def mail(self, *, sent):
        """From a full mailbox, a message is sent but no copy is kept."""
        return [pair for pair in super().mail(sent=sent) if pair[0].id not in self.uncopied]

    @property
    def messages_kept(self):
        return len(self.mail(sent=True)) + len(self.mail(sent=False))

    @route("GET", "/private.php")
    def _private(self, request):
        query = request.query
        if "pmid" in query:
            both = (*self.mail(sent=True), *self.mail(sent=False))
            post, place = next(pair for pair in both if pair[0].id == int(query["pmid"]))
            source = f'[quote="{post.author}"]\n{post.text}\n[/quote]\n\n'
            to = " ".join(map(profile, self.recipients(post, place)))
            return self.page(self._post("", [post], to) + self._form("private.php", "", source))
        if query.get("action") == "send":
            to = f"{name_of(query['uid'])}, " if int(query["uid"]) else ""
            more = f'<textarea name="to">{to}</textarea>'
            return self.page(self._form("private.php", "do_send", more=more))
        return self._folder(query["fid"] == "2", int(query["page"]))

    def _folder(self, sent, number):
        listed = [pair for pair in self.mail(sent=sent) if pair[0].id not in self.trash]
        shown, last = page_of(listed, number)
        rows = "".join(
            f'<li><a href="private.php?action=read&amp;pmid={post.id}">'
            f"{escape(self.subjects.get(post.id, 'Oi'))}</a>"
            f"{profile(self.partners[place] if sent else post.author)}"
            f'<p>{self._printed(post.at)}</p><input type="checkbox" name="check[{post.id}]"></li>'
            for post, place in shown
        )
        return self.page(
            f'<p class="pmspace">{100 * self.messages_kept // self.mailbox_size}%</p>'
            + self._form("private.php", "do_stuff", button="delete", more=f"<ul>{rows}</ul>")
            + f'<a class="pagination_next" href="?page={number + 1}">»</a>' * (number < last)
        )

    @route("POST", "/private.php")
    def _write_or_delete(self, request):
        if request.fields(self.charset)["action"] == "do_stuff":
            body = self._fields(request, "do_stuff", "delete")
            for post, _ in (*self.mail(sent=True), *self.mail(sent=False)):
                if f"check[{post.id}]" in body:
                    self.delete(post) if post.id in self.trash else self.trash.add(post.id)
            return self._forward("private.php")
        body = self._fields(request, "do_send")
        assert body["options[savecopy]"] == "1" and 0 < len(body["subject"]) <= 85
        is_full = self.messages_kept >= self.mailbox_size
        self._keep_to_flood_limit("message")
        post = self.accept_message(body["message"], body["to"].strip(", "))
        self.uncopied |= {post.id} if is_full else set()
        self.subjects[post.id], self.wrote_at["message"] = body["subject"], self.now()
        return self._forward("private.php")
