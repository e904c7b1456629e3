"""MyBB 1.8, through its web forms."""

from __future__ import annotations

import json
import re
from datetime import timedelta
from typing import TYPE_CHECKING
from urllib.parse import quote

from app.features.forum.adapters import base, forms
from app.features.forum.adapters.base import Outgoing, User
from app.features.forum.adapters.forms import Entry, Form, FormForum, Listing, Page, Source, Span
from app.features.forum.adapters.forms.printed_times import PrintedTimes
from app.features.posts.dialects import BBCode
from app.typed_text import find_named

if TYPE_CHECKING:
    from bs4 import Tag

_PROFILE = re.compile(r"(?:member\.php\?action=profile&uid=|\buser-)(\d+)(?:\.html)?$")
_POST, _MESSAGE = re.compile(r"^post_(\d+)$"), re.compile(r"^check\[(\d+)\]$")
_PAGE = re.compile(r"\bpage[=-](\d+)")
_THREAD = re.compile(r"\b(?:tid=|thread-)(\d+)")
_POST_HEADER = r"\[quote=.* pid='(?P<id>\d+)' dateline='(?P<at>\d+)'\]\n"
_TEXT = "textarea[name=message]"
_WRITTEN = "[id^=pid_], .post_body, .signature"
"""The parts of a page that members write."""
_HIDDEN = {"unapproved_post", "deleted_post", "deleted_post_hidden"}


class MyBB(FormForum):
    kind = "mybb"
    dialect = BBCode(
        shortest_post=5,
        name="MyBB",
        limit=65_535,
        large="large",
        counts_bytes=True,
        small="[size=x-small]{}[/size]",
    )
    form_fields = {"user": None, "key": base.PASSWORD_HINT}
    address = re.compile(
        r"(?P<base>[^?#]+?)/(?:showthread\.php\?(?:[^#]*&)?tid=|thread-)(?P<thread>\d+)"
        r"(?=$|[&#]|(?:-[\w-]+)?\.html)"
    )
    example = "https://forum.example.org/showthread.php?tid=123"
    board_address = re.compile(
        r"(?P<base>[^?#]+?)/(?:forumdisplay\.php\?(?:[^#]*&)?fid=|forum-)(?P<board>\d+)"
        r"(?=$|[&#]|(?:-[\w-]+)?\.html)"
    )
    board_example = "https://forum.example.org/forumdisplay.php?fid=2"
    captcha_fields = "[name=imagestring], [name=imagehash], [name$=captcha-response]"
    send_button, edit_button = "submit", "submitbutton"
    # A merge is possible for an hour, and its time is printed to the minute.
    merge_separator, merges_within = "\n[hr]\n", timedelta(minutes=61)

    _times: PrintedTimes | None = None
    _is_moderator = False
    _recipient = ""

    def recognises(self, page: Page) -> bool:
        is_json = "json" in page.response.headers.get("Content-Type", "")
        return "my_post_key" in page.text or is_json

    def is_guest(self, page: Page) -> bool:
        if "my_post_key" not in page.text:
            return False
        return not _outside_posts(page.all("a[href*='action=logout']"))

    def complaint(self, page: Page) -> str:
        if inline := _outside_posts(page.all("div.error")):
            return forms.text_of(inline[0].find("ul") or inline[0])
        # A guest's header has cells of its own, in the login form.
        cells = page.all("td.trow1:not(form td, .modal td)")
        return forms.text_of(cells[0]) if len(cells) == 1 and not page.one("#posts") else ""

    def is_accepted(self, answer: Page) -> bool:
        return answer.forward is not None

    def flood_wait(self, complaint: str) -> float | None:
        return super().flood_wait(complaint.replace(self._recipient or "\0", ""))

    def log_in(self) -> User | Page:
        page = self.load("member.php?action=login")
        if (form := page.form("input[name=password]")) is None:
            return page
        form.fill({"username": self.login.user, "password": self.login.key, "remember": "yes"})
        answer = self.submit(form, "submit")
        number = self.cookie("mybbuser").partition("_")[0]
        if not number.isdecimal():
            return answer
        # The login may be a mail address, which the players must not be given as the bot's name.
        linked = _users(self.load("member.php?action=login").all("a"))
        return next((u for u in linked if u.id == number), User.of(number, self.login.user))

    def find(self, name: str) -> User | None:
        """The search needs two characters. On PostgreSQL it also tells capitals apart."""
        for spelt in dict.fromkeys([name, name.title(), name.lower()] if len(name) > 1 else []):
            page = self.load(f"xmlhttp.php?action=get_users&query={quote(spelt)}")
            users = (User.of(each["uid"], each["text"]) for each in json.loads(page.text))
            if user := find_named(name, users, lambda user: user.name):
                return user
        return None

    def is_exempt(self) -> bool:
        return self._is_moderator

    def thread_page(self, older: str | None) -> Listing:
        query = f"tid={self.login.thread}&page={older or 'last'}&mode=linear"
        page = self.load(f"showthread.php?{query}")
        posts = [each for each in page.all("[id^=post_]") if _POST.match(str(each["id"]))]
        if not (posts := _outside_posts(posts)):
            # Only the page that refuses a permission has this link. A closed board opens again.
            is_shut_out = page.one("td.trow1 a[href*='action=resendactivation']")
            raise self.shut_out() if is_shut_out else self.unexpected(page)
        self._learn_times(page)
        self._is_moderator = page.form("[name=modtype], [name^=modoptions]") is not None
        entries = [self._post(page, each) for each in posts if _HIDDEN.isdisjoint(_classes(each))]
        previous = _outside_posts(page.all("a.pagination_previous"))
        older = (forms.number_in(previous[0], "href", _PAGE) or "1") if previous else None
        return Listing([*filter(None, entries)], page.at, older)

    def _post(self, page: Page, post: Tag) -> Entry | None:
        number = forms.number_in(post, "id", _POST) or ""
        body, mark = post.find(id=f"pid_{number}"), post.find(id=f"edited_by_{number}")
        if body is None:
            raise self.unrecognised(page)
        # A theme may move the author's link, but not below the text. A guest has none.
        above = {id(each) for each in body.find_all_previous("a", limit=200)}
        above -= {id(each) for each in (mark.find_all("a") if mark else ())}
        authors = _users([each for each in post.find_all("a") if id(each) in above])
        if not authors:
            return None
        shown = forms.fingerprint(body, without="cite")
        is_edited = bool(forms.text_of(mark))
        return Entry(number, authors[0], shown, is_edited, self._span(mark, page))

    def post_source(self, post_id: str) -> Source:
        form = self.load_form(f"newreply.php?tid={self.login.thread}&replyto={post_id}", _TEXT)
        quoted = forms.unquote(form["message"], _POST_HEADER)
        if quoted is None or quoted[0]["id"] != post_id:
            raise base.no_text(post_id)
        return Source(quoted[1], base.parse_time(int(quoted[0]["at"])))

    def _learn_times(self, page: Page) -> None:
        if self._times is None:
            self._times = PrintedTimes.learn(forms.text_of(page.one("#current_time")), page.at)

    def _span(self, printed: Tag | None, page: Page) -> Span | None:
        """A recent time is relative, and has the date, or the date and the time, as its title."""
        if printed is None or self._times is None:
            return None
        titled = printed.select_one("span[title]")
        own = forms.text_of(printed)
        for link in printed.select("a, em"):
            own = own.replace(forms.text_of(link), "")
        title = str(titled["title"]) if titled else ""
        return self._times.span(title, page.at) or self._times.span(f"{title} {own}", page.at)

    def reply_form(self) -> Form:
        return self.load_form(f"newreply.php?tid={self.login.thread}", _TEXT).fill(_options("post"))

    def edit_form(self, post_id: str) -> Form:
        return self.load_form(f"editpost.php?pid={post_id}", _TEXT)

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        form = self.load_form(f"newthread.php?fid={base.identifier(board)}", _TEXT)
        answer = self.write(form.fill({"subject": self.subject(title), **_options("post")}), post)
        if found := _THREAD.search(answer.forward or ""):
            return f"{self.login.base}/showthread.php?tid={found[1]}"
        raise base.held_for_approval()

    def message_form(self, user_id: str | None) -> Form:
        form = self.load_form(f"private.php?action=send&uid={user_id or 0}", _TEXT)
        self._recipient = form["to"].strip(", \n")
        if user_id and not self._recipient:
            raise base.no_such_member(user_id)
        return form.fill({"options[savecopy]": "1", "options[readreceipt]": None, **_options("")})

    def folder_page(self, older: str | None, *, sent: bool) -> Listing:
        form = self._folder(2 if sent else 0, older or "1")
        page, entries = form.page, []
        self._learn_times(page)
        for box in form.tag.select("input[name^='check[']"):
            number = forms.number_in(box, "name", _MESSAGE) or ""
            row = forms.row_of(box, "a[href*='pmid=']")
            users, subject = _users(row.find_all("a")), row.select_one("a[href*='pmid=']")
            # Only the date's cell has neither a link nor a field.
            cells = row.select(":scope > :not(:has(a, input), a, input)")
            span = next(filter(None, (self._span(cell, page) for cell in cells)), None)
            if users:
                entries.append(Entry(number, users[0], sent=span, subject=forms.text_of(subject)))
        used = re.search(r"(\d+)%", forms.text_of(page.one(".pmspace")))
        older = forms.number_in(page.one("a.pagination_next"), "href", _PAGE)
        return Listing(entries, page.at, older, int(used[1]) / 100 if used else 0)

    def _folder(self, folder: int, number: str) -> Form:
        return self.load_form(f"private.php?fid={folder}&page={number}", "input[value=do_stuff]")

    def message_source(self, message_id: str, *, sent: bool) -> Source:
        page = self.load(f"private.php?action=read&pmid={message_id}")
        body = page.one("[id^=pid_]")
        post = body and body.find_parent(id=re.compile(r"^post_\d*$"))
        if post is None:
            raise self.unexpected(page)
        # The quick reply holds the source, unless it is turned off.
        form = page.form(_TEXT)
        if form is None or not form["message"]:
            form = self.load_form(f"private.php?action=send&pmid={message_id}&do=reply", _TEXT)
        if (quoted := forms.unquote(form["message"], r"\[quote=.*\]\n")) is None:
            raise self.unrecognised(form.page)
        people = _users(_outside_posts(post.find_all("a")))
        return Source(quoted[1], others=frozenset(each.id for each in people))

    def delete_messages(self, ids: list[str], *, sent: bool) -> None:
        """The first deletion only moves them to the trash, which counts towards the limit."""
        form = self._folder(0, "1").fill({f"check[{each}]": "1" for each in ids})
        for _ in range(2):
            if not self.is_accepted(answer := self.submit(form, "delete")):
                raise self.unexpected(answer)


def _options(prefix: str) -> dict[str, str | None]:
    """A smiley would replace the characters of an order, such as `8)`."""
    return {f"{prefix}options[disablesmilies]": "1"}


def _classes(tag: Tag) -> list[str]:
    return list(tag.get_attribute_list("class"))


def _outside_posts(tags: list[Tag]) -> list[Tag]:
    return [each for each in tags if not each.css.closest(_WRITTEN)]


def _users(links: list[Tag]) -> list[User]:
    """Return those whose profiles are linked by name. An avatar's link has no text."""
    pairs = ((forms.number_in(each, "href", _PROFILE), forms.text_of(each)) for each in links)
    return [User.of(number, name) for number, name in pairs if number and number != "0" and name]
