"""phpBB 3.3, through its web forms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from datetime import datetime
from typing import TYPE_CHECKING
from urllib.parse import quote

from app.features.forum.adapters import base, forms
from app.features.forum.adapters.base import Check, ForumError, Outgoing, User
from app.features.forum.adapters.forms import (
    Entry,
    Flood,
    Form,
    FormForum,
    Listing,
    Page,
    Source,
    Span,
)
from app.features.forum.adapters.forms.printed_times import PrintedTimes
from app.features.posts.dialects import BBCode
from app.i18n import msg

if TYPE_CHECKING:
    from bs4 import Tag

_PROFILE, _GROUP = re.compile(r"mode=viewprofile&u=(\d+)"), re.compile(r"mode=group&g=(\d+)")
_POST, _THREAD = re.compile(r"^p(\d{1,25})$"), re.compile(r"viewtopic\.php\?(?:.*&)?t=(\d+)")
_VALUE = r"""(?:"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[^ \]]*)"""
_HEADER = rf"\[quote={_VALUE}(?P<attributes>(?: \w+={_VALUE})+)\]"
_TEXT, _MARK = "textarea[name=message]", "input[name='marked_msg_id[]']"
_NAME = ".username, .username-coloured"
"""phpBB's code, not its theme, wraps each name in this. It is a link unless it is a guest's."""
_WRITTEN = ".content, .signature"
_GUEST = "1"
_FLOOD_LIMITS = (15, 30, 60, 120, 300)
"""The default, and other likely ones."""
_OPTIONS: dict[str, str | None] = {
    # With it, a newer post would return the form unsent.
    "topic_cur_post_id": None,
    "disable_smilies": "on",
    "disable_bbcode": None,
}


class PhpBB(FormForum):
    kind = "phpbb"
    dialect = BBCode(name="phpBB", limit=60_000, large="150", small="[size=85]{}[/size]")
    form_fields = {"user": None, "key": base.PASSWORD_HINT}
    address = re.compile(
        r"(?P<base>[^?#]+?)/viewtopic\.php\?(?:[^#]*&)?t=(?P<thread>\d+)(?=$|[&#])"
    )
    example = "https://forum.example.org/viewtopic.php?t=123"
    board_address = re.compile(
        r"(?P<base>[^?#]+?)/viewforum\.php\?(?:[^#]*&)?f=(?P<board>\d+)(?=$|[&#])"
    )
    board_example = "https://forum.example.org/viewforum.php?f=2"
    captcha_fields = "[name=confirm_code], [name=qa_answer], [name=recaptcha_token]"
    send_button = edit_button = "post"
    least_form_age, shares_flood_limit = 1.05, True
    # A message moves from the first to the second when its recipient looks at their inbox.
    sent_folders = ("outbox 0", "sentbox 0")
    # The sentbox empties itself, and deleting from the outbox would take a message back.
    deletes_sent = False

    _is_moderator = _sees_profiles = False

    def recognises(self, page: Page) -> bool:
        return page.one("body#phpbb, a[href*='ucp.php?mode=log']") is not None

    def is_guest(self, page: Page) -> bool:
        """Each new session sets this cookie, also a guest's."""
        return self.cookie("_u") in ("", _GUEST)

    def complaint(self, page: Page) -> str:
        box = page.one("#message:not(textarea)")
        errors = page.all("#postform .error, #login .error")
        return forms.text_of(box.find("p") or box) if box else " ".join(map(forms.text_of, errors))

    def is_accepted(self, answer: Page) -> bool:
        return answer.forward is not None

    def flood(self, answer: Page, since_last: float | None) -> Flood | None:
        """The complaint has no id and names no time, so longer and longer limits are assumed."""
        if not answer.form(_TEXT) or re.search(r"\d", self.complaint(answer)):
            return None
        if since_last is None or since_last >= _FLOOD_LIMITS[-1]:
            return Flood(_FLOOD_LIMITS[0] + 1)
        limit = next(each for each in _FLOOD_LIMITS if each > since_last) + 1
        return Flood(limit - since_last, interval=limit, is_certain=True)

    def log_in(self) -> User | Page:
        page = self.load("ucp.php?mode=login")
        if (form := page.form("input[name=password]")) is None:
            return page
        form.fill({"username": self.login.user, "password": self.login.key, "autologin": "on"})
        answer = self.submit(form, "login", follow=True)
        if self.is_guest(answer):
            return answer
        name = forms.text_of(answer.one(f"#username_logged_in :is({_NAME})"))
        return User.of(self.cookie("_u"), name or self.login.user)

    def find(self, name: str) -> User | None:
        page = self.load(f"memberlist.php?mode=viewprofile&un={quote(name)}")
        if number := forms.number_in(page.one("link[rel=canonical]"), "href", _PROFILE):
            shown = (each for each in page.html.stripped_strings if each.lower() == name.lower())
            return User.of(number, next(shown, name))
        if page.status == 403 or not self.complaint(page):
            raise self.unexpected(page)
        return None

    def is_exempt(self) -> bool:
        return self._is_moderator

    def own_checks(self) -> list[Check]:
        self._require_profiles()
        return []

    def _require_profiles(self) -> None:
        """Without that right no name is a link, and every member would pass for a guest."""
        if not self._sees_profiles:
            page = self.load(f"memberlist.php?mode=viewprofile&u={self.bot.id}")
            if page.status == 403:
                reason = msg(
                    "The bot cannot tell who wrote a post. Ask the forum's owner to let it "
                    "view profiles."
                )
                raise ForumError(reason)
            self._sees_profiles = True

    def _user(self, holder: Tag) -> User | None:
        """Return the first who is named there, unless that is a guest or a deleted member."""
        name = next(iter(_unwritten(holder.select(_NAME))), None)
        if number := forms.number_in(name, "href", _PROFILE):
            return User.of(number, forms.text_of(name))
        self._require_profiles()
        return None

    def thread_page(self, older: str | None) -> Listing:
        """Count back from the newest post, so that no link or size of a page is needed."""
        start, _, oldest_seen = (older or "0").partition(" ")
        page = self.load(f"viewtopic.php?t={self.login.thread}&sk=t&sd=d&st=0&start={start}")
        posts = [each for each in page.all("[id^=p]") if _POST.match(str(each["id"]))]
        if not (posts := _unwritten(posts)):
            raise self.shut_out() if page.status == 403 else self.unexpected(page)
        if (oldest := posts[-1]["id"]) == oldest_seen:
            return Listing([], page.at)
        self._is_moderator = bool(_unwritten(page.all("a[href*='mcp.php']")))
        times = next(filter(None, map(_times_of, page.all("time[datetime]"))), None)
        entries = [self._post(page, each, times) for each in reversed(posts)]
        # Pages overlap by a post, in case one is deleted meanwhile.
        older = f"{int(start) + max(1, len(posts) - 1)} {oldest}"
        return Listing([*filter(None, entries)], page.at, older)

    def _post(self, page: Page, post: Tag, times: PrintedTimes | None) -> Entry | None:
        if (body := post.select_one(".content")) is None or not post.select_one(_NAME):
            raise self.unrecognised(page)
        is_hidden = post.select_one(".unapproved, .post_deleted_msg, [name='post_id_list[]']")
        if is_hidden or "deleted" in post.get_attribute_list("class"):
            return None
        if (author := self._user(post)) is None:
            return None
        mark, shown = _edit_mark(post), forms.fingerprint(body, without="cite, .inline-attachment")
        edited = _edit_time(mark, times, page.at)
        return Entry(str(post["id"])[1:], author, shown, mark is not None, edited)

    def post_source(self, post_id: str) -> Source:
        return self._quoted(self.load_form(f"posting.php?mode=quote&p={post_id}", _TEXT))

    def _quoted(self, form: Form) -> Source:
        quoted = forms.unquote(form["message"], _HEADER)
        at = re.search(r" time=(\d+)", quoted[0]["attributes"]) if quoted else None
        if quoted is None or at is None:
            reason = msg("The bot cannot read quotes. Ask the forum's owner to let it use BBCode.")
            raise ForumError(reason)
        return Source(quoted[1], base.parse_time(int(at[1])))

    def reply_form(self) -> Form:
        return self._editor(f"mode=reply&t={self.login.thread}")

    def edit_form(self, post_id: str) -> Form:
        return self._editor(f"mode=edit&p={post_id}")

    def _editor(self, query: str) -> Form:
        return self.load_form(f"posting.php?{query}", _TEXT).fill(_OPTIONS)

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        form = self._editor(f"mode=post&f={base.identifier(board)}")
        answer = self.write(form.fill({"subject": self.subject(title)}), post)
        if found := _THREAD.search(answer.forward or ""):
            return f"{self.login.base}/viewtopic.php?t={found[1]}"
        raise base.held_for_approval()

    def message_form(self, user_id: str | None) -> Form:
        form = self._compose(f"u={user_id or 0}")
        # The forum drops a recipient who takes no messages, and says why.
        if user_id and not form[f"address_list[u][{user_id}]"]:
            if complaint := self.complaint(form.page):
                raise self.refusal(complaint, 403)
            raise base.no_such_member(user_id)
        return form.fill(_OPTIONS)

    def _compose(self, query: str) -> Form:
        page = self.load(f"ucp.php?i=pm&mode=compose&{query}")
        if not page.form(_TEXT) and page.one("#viewfolder"):
            reason = msg(
                "The bot may not write private messages, and so cannot read them. Ask the forum's "
                "owner to take it out of the group of newly registered users."
            )
            raise ForumError(reason)
        return self.form_in(page, _TEXT)

    def folder_page(self, older: str | None, *, sent: bool) -> Listing:
        """`release` lets in the messages that were held back while the inbox was full."""
        folder, start = (older or "inbox 0").split()
        form = self._folder(f"{folder}&start={start}" + "&release=1" * (older is None))
        boxes = form.tag.select(_MARK)
        entries = sorted(self._entries_of(boxes), key=lambda entry: -int(entry.id))
        older = f"{folder} {int(start) + len(boxes)}"
        if not any(
            re.search(rf"&start={older.split()[1]}\b", str(each["href"]))
            for each in form.tag.select("a[href]")
        ):
            older = None
        holds_back = form.tag.select_one("a[href*='release=1']") is not None
        return Listing(entries, form.page.at, older, 1 if holds_back else _used(form), holds_back)

    def _folder(self, query: str) -> Form:
        return self.load_form(f"ucp.php?i=pm&sk=t&sd=d&st=0&folder={query}", "#viewfolder input")

    def _entries_of(self, boxes: list[Tag]) -> Iterator[Entry]:
        """One that its author has taken back is listed without a link to it."""
        for box in boxes:
            number = base.identifier(box["value"])
            row = forms.row_of(box, "a[href]")
            links = (str(each["href"]) for each in row.select("a[href*='mode=view&']"))
            is_there = any(re.search(rf"&p={number}\b", each) for each in links)
            if is_there and (user := self._user(row)):
                yield Entry(number, user)

    def message_source(self, message_id: str, *, sent: bool) -> Source:
        source = self._quoted(self._compose(f"action=quote&p={message_id}"))
        if sent:
            return source
        page = self.load(f"ucp.php?i=pm&mode=view&p={message_id}")
        if (post := page.one(f"#post-{message_id}")) is None or source.at is None:
            raise self.unexpected(page)
        links = _unwritten(post.select("a[href]"))
        users = (forms.number_in(each, "href", _PROFILE) for each in links)
        groups = (forms.number_in(each, "href", _GROUP) for each in links)
        others = frozenset([*filter(None, users), *(f"-{each}" for each in groups if each)])
        # Its author can edit a message until the bot has listed it.
        if (mark := _edit_mark(post)) is None:
            return replace(source, others=others)
        times = PrintedTimes.learn(_without_names(post.select_one(".author")), source.at)
        edited = Span(source.at, page.at).narrowed(_edit_time(mark, times, page.at))
        return replace(source, others=others, edited_at=edited.latest)

    def delete_messages(self, ids: list[str], *, sent: bool) -> None:
        form = self._folder("inbox").fill({"mark_option": "delete_marked"})
        form.fields += [("marked_msg_id[]", each) for each in ids]
        question = self.form_in(self.submit(form, "submit_mark"), "input[name=confirm]")
        if not self.is_accepted(answer := self.submit(question, "confirm")):
            raise self.unexpected(answer)


def _unwritten(tags: list[Tag]) -> list[Tag]:
    """Leave out what is inside a post's text or a signature."""
    return [each for each in tags if not each.css.closest(_WRITTEN)]


def _used(folder: Form) -> float:
    """The share of the folder that is in use stands above the list, if it has a limit."""
    lines = (forms.text_of(each) for each in folder.tag.select("p"))
    found = (re.search(r"(\d+) ?%|% ?(\d+)", line) for line in lines)
    share = next(filter(None, found), None)
    return int(share[1] or share[2]) / 100 if share else 0


def _times_of(printed: Tag) -> PrintedTimes | None:
    return PrintedTimes.learn(forms.text_of(printed), base.parse_time(str(printed["datetime"])))


def _edit_mark(post: Tag) -> Tag | None:
    return next(iter(_unwritten(post.select(".notice"))), None)


def _edit_time(mark: Tag | None, times: PrintedTimes | None, now: datetime) -> Span | None:
    """The mark also counts the edits, before or after the date."""
    if mark is None or times is None:
        return None
    text = _without_names(mark)
    readings = (re.sub(r"\d+(\D*)$", r"\1", text), re.sub(r"\d+", "", text, count=1), text)
    return next(filter(None, (times.span(each, now) for each in readings)), None)


def _without_names(line: Tag | None) -> str:
    """Names, and the reason for an edit, can hold numbers that are not the date's."""
    if line is None:
        return ""
    line = copy(line)
    for each in line.select(f"{_NAME}, a, em"):
        each.extract()
    return forms.text_of(line)
