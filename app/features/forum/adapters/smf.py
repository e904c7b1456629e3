"""SMF 2.1, through its web forms."""

from __future__ import annotations

import html
import re
from typing import TYPE_CHECKING
from urllib.parse import quote

from app.engine.characters import unescape_html
from app.features.forum.adapters import base, forms
from app.features.forum.adapters.base import Check, MustWait, Outgoing, User
from app.features.forum.adapters.forms import Entry, Flood, Form, FormForum, Listing, Page, Source
from app.features.forum.markup import from_html
from app.features.posts.dialects import BBCode
from app.i18n import msg
from app.server.escaping import for_smf
from app.typed_text import find_named

if TYPE_CHECKING:
    from bs4 import Tag

_PROFILE = re.compile(r"[?;&]action=profile;u=(\d+)$")
_POST, _NUMBER = re.compile(r"^msg(\d+)$"), re.compile(r"(\d+)")
_THREAD, _START = re.compile(r"\btopic[=,](\d+)"), re.compile(r"\b(?:topic[=,]\d+\.|start=)(\d+)")
_POST_HEADER = r"\[quote author=.* link=msg=(?P<id>\d+) date=(?P<at>\d+)\]\n"
_MESSAGE_HEADER = r"\[quote author=.* link=action=profile;u=\d+ date=(?P<at>\d+)\]\n"
_XML = re.compile(r"\s*<\?xml[^>]*>\s*<smf>")
_SOURCE = re.compile(
    r'<message id="msg_(?P<id>\d+)"><!\[CDATA\[(?P<text>.*)\]\]></message>\s*'
    r'<reason time="(?P<edited>\d*)"',
    re.DOTALL,
)
_TEXT = "textarea[name=message]"
_TOO_SOON, _TOO_MANY = "#fatal_error [id$=_WaitTime_broken]", "#fatal_error #pm_too_many_per_hour"
_NEWEST = f"msg{2**31 - 1}"
_LOGIN_SECONDS, _QUOTA_SECONDS = 3, 300


class SMF(FormForum):
    kind = "smf"
    dialect = BBCode(
        name="SMF",
        limit=20_000,
        escape=for_smf,
        large="14pt",
        has_tables=True,
        bullet="[li]{}[/li]",
        # The default theme leaves no room between columns.
        cell="[td]{}\u2003[/td]",
        small="[size=8pt]{}[/size]",
        mention_form="[member={id}]{name}[/member]",
    )
    form_fields = {"user": None, "key": base.PASSWORD_HINT}
    address = re.compile(
        r"(?P<base>[^?#]+?)/(?:(?:index\.php)?\?(?:[^#]*[;&])?topic=|index\.php/topic,)"
        r"(?P<thread>\d+)(?=$|[.;&#])"
    )
    example = "https://forum.example.org/index.php?topic=123.0"
    board_address = re.compile(
        r"(?P<base>[^?#]+?)/(?:(?:index\.php)?\?(?:[^#]*[;&])?board=|index\.php/board,)"
        r"(?P<board>\d+)(?=$|[.;&#])"
    )
    board_example = "https://forum.example.org/index.php?board=2.0"
    captcha_fields = "[name*='_vv[']"
    captcha_reason = msg(
        "The bot has stopped, because the forum shows it a captcha, as SMF does to accounts with "
        "few posts. Ask the forum's owner to raise the post count in the bot's profile (5 is "
        "enough by default), and then test again."
    )
    send_button = edit_button = "post"
    least_interval = 3
    # By default SMF takes 128 KB a file and 10 MB in all, and drops the rest without a word.
    sends_image_with_post = False

    _is_moderator: bool | None = None
    """The reply form shows it."""
    _is_newest_first = False
    _listed: Page

    def recognises(self, page: Page) -> bool:
        return bool(_XML.match(page.text) or _variable(page, "smf_scripturl"))

    def is_guest(self, page: Page) -> bool:
        return not _XML.match(page.text) and _variable(page, "smf_member_id") in ("", "0")

    def complaint(self, page: Page) -> str:
        """Every form has an error box, which is hidden while its list is empty."""
        fatal = page.one("#fatal_error [id], #fatal_error .padding") or page.one("#fatal_error")
        boxes = page.all("#error_list, #frmLogin .errorbox, span.error:not([id])")
        return forms.text_of(fatal) or " ".join(filter(None, map(forms.text_of, boxes)))

    def is_accepted(self, answer: Page) -> bool:
        return answer.response.has_redirect_location

    def flood(self, answer: Page, since_last: float | None) -> Flood | None:
        """The complaint names the whole interval, which a refused try starts anew."""
        if answer.one(_TOO_MANY):
            return Flood(_QUOTA_SECONDS, is_certain=True)
        if complaint := answer.one(_TOO_SOON):
            found = _NUMBER.search(forms.text_of(complaint))
            seconds = int(found[1][:5]) + 1 if found else 6
            return Flood(seconds, interval=seconds, is_certain=True)
        return None

    def log_in(self) -> User | Page:
        answer = self._send_password()
        if answer.one(_TOO_SOON):
            # This server has just logged in as another bot. The password was not looked at.
            self.sleep(_LOGIN_SECONDS)
            answer = self._send_password()
            if answer.one(_TOO_SOON):
                raise MustWait(_LOGIN_SECONDS)
        if self.is_guest(answer):
            return answer
        # The name that members see can differ from the one that logs in.
        name = forms.text_of(answer.one("#profile_menu_top")) or self.login.user
        return User.of(_variable(answer, "smf_member_id"), name)

    def _send_password(self) -> Page:
        page = self.load("index.php?action=login")
        if (form := page.form("input[name=passwrd]")) is None:
            return page
        form.fill({"user": self.login.user, "passwrd": self.login.key, "cookielength": "-1"})
        return self.submit(form, "submit", follow=True)

    def find(self, name: str) -> User | None:
        page = self.load("index.php?action=help")
        token = "=".join(quote(_variable(page, f"smf_session_{part}")) for part in ("var", "id"))
        search = f"suggest_type=member;search={quote(html.escape(name, quote=False))}"
        page = self.load(f"index.php?action=suggest;{search};{token};xml")
        found = re.findall(r'<item id="(\d+)"><!\[CDATA\[(.*?)\]\]>', page.text)
        users = (User.of(number, unescape_html(text)) for number, text in found)
        return find_named(name, users, lambda user: user.name)

    def is_exempt(self) -> bool:
        return self._is_moderator is not False

    def thread_page(self, older: str | None) -> Listing:
        page = self.load(f"index.php?topic={self.login.thread}.{older or _NEWEST}")
        if not (posts := _posts(page)):
            raise self.shut_out() if page.status == 403 else self.unexpected(page)
        numbers = [*map(int, posts)]
        self._is_newest_first |= numbers[0] > numbers[-1]
        entries = [self._post(page, number, posts[number]) for number in sorted(posts, key=int)]
        return Listing([*filter(None, entries)], page.at, self._older(page))

    def _older(self, page: Page) -> str | None:
        if self._is_newest_first:
            return forms.number_in(page.one("head > link[rel=next]"), "href", _START)
        start = forms.number_in(page.one("form[action*='action=quickmod2']"), "action", _START)
        if start is None:
            raise self.unrecognised(page)
        # Any post's place leads to its page, so the size of a page need not be known.
        return str(int(start) - 1) if int(start) else None

    def _post(self, page: Page, number: str, post: Tag) -> Entry | None:
        if (body := post.find(id=f"msg_{number}")) is None:
            raise self.unrecognised(page)
        authors = _users_before(body, post)
        if not authors or "approvebg" in post.get_attribute_list("class"):
            return None
        return Entry(number, authors[0], forms.fingerprint(body, without="cite"))

    def post_source(self, post_id: str) -> Source:
        """The quote has the time. The quick edit has the time of an edit, and all inner quotes."""
        path = f"index.php?action=quotefast;quote={post_id};xml"
        quoted = re.search(rf"<quote>{_POST_HEADER}", self.load(path).text)
        source = _SOURCE.search(self.load(f"{path};modify").text)
        if not (quoted and source and quoted["id"] == source["id"] == post_id):
            raise base.no_text(post_id)
        edited = int(source["edited"] or 0)
        text, at = unescape_html(source["text"]), base.parse_time(int(quoted["at"]))
        return Source(text, at, base.parse_time(edited) if edited else None)

    def reply_form(self) -> Form:
        form = self._editor(f"action=post;topic={self.login.thread}.0")
        self._is_moderator = form.tag.select_one("[name=sticky]") is not None
        return form

    def edit_form(self, post_id: str) -> Form:
        return self._editor(f"action=post;msg={post_id};topic={self.login.thread}.0")

    def _editor(self, query: str) -> Form:
        """With `last_msg`, a newer post would return the form unsent. `ns` turns smileys off."""
        form = self.load_form(f"index.php?{query}", _TEXT)
        return form.fill({"last_msg": None, "ns": "NS", "goback": "1"})

    def start_thread(self, board: str, title: str, post: Outgoing) -> str:
        form = self._editor(f"action=post;board={base.identifier(board)}.0")
        answer = self.write(form.fill({"subject": self.subject(title)}), post)
        if found := _THREAD.search(answer.forward or ""):
            return f"{self.login.base}/index.php?topic={found[1]}.0"
        raise base.held_for_approval()

    def message_form(self, user_id: str | None) -> Form:
        page = self.load("index.php?action=pm;sa=send")
        if user_id and page.one(_TOO_MANY):
            raise self.postpone_messages(_QUOTA_SECONDS)
        return self.form_in(page, _TEXT).fill({"recipient_to[]": user_id})

    def own_checks(self) -> list[Check]:
        if self._is_moderator is not False:
            return []
        return [(msg("Send more than 20 messages an hour"), False)]

    def folder_page(self, older: str | None, *, sent: bool) -> Listing:
        form = self._folder(older or "0", sent=sent)
        page, entries = form.page, []
        for number, post in _posts(page).items():
            people = self._people(page, number, post)
            if users := people[1:] if sent else people[:1]:
                subject = forms.text_of(post.find(id=f"subject_{number}"))
                entries += [Entry(number, users[0], subject=subject)] if users[0].id != "0" else []
        self._listed = page
        # A place past the end gives the last page again.
        start, count = int(older or 0), len(_posts(page))
        if forms.number_in(form.tag, "action", _START) != str(start):
            return Listing([], page.at)
        has_more = bool(form.tag.select_one(f"a[href$='start={start + count}']")) and count > 0
        width = re.search(r"width: ([\d.]+)em", str(page.one(".capacity_bar")))
        fullness = float(width[1]) / 10 if width else 0
        return Listing(entries, page.at, str(start + count) if has_more else None, fullness)

    def _folder(self, start: str, *, sent: bool) -> Form:
        """`view` changes to the next of three layouts. Only one of them shows every message."""
        path = f"index.php?action=pm;f={'sent' if sent else 'inbox'};sort=date;desc;start={start}"
        for switch in ("", ";view", ";view"):
            page = self.load(path + switch)
            form = self.form_in(page, "form[action*='sa=pmactions'] input")
            listed = {str(each["value"]) for each in form.tag.select("input[name='pms[]']")}
            if ";conversation;" not in form.action and listed <= set(_posts(page)):
                return form
        raise self.unrecognised(page)

    def _people(self, page: Page, number: str, post: Tag) -> list[User]:
        """Return the author, and then the recipients. A deleted author has the id 0."""
        subject, body = post.find(id=f"subject_{number}"), post.find(id=f"msg_{number}")
        if subject is None or body is None:
            raise self.unrecognised(page)
        authors = _users_before(subject, post)
        return [*(authors[:1] or [User("0", "")]), *_users_before(body, post)[len(authors) :]]

    def message_source(self, message_id: str, *, sent: bool) -> Source:
        """It is always asked for just after its page of the folder."""
        post = _posts(self._listed)[message_id]
        others = frozenset(each.id for each in self._people(self._listed, message_id, post)[1:])
        page = self.load(f"index.php?action=pm;sa=send;pmsg={message_id};quote")
        form = page.form(_TEXT)
        quoted = forms.unquote(form["message"], _MESSAGE_HEADER) if form else None
        if quoted is None and not page.one(_TOO_MANY):
            raise self.unexpected(page)
        at = base.parse_time(int(quoted[0]["at"])) if quoted else None
        body = post.find(id=f"msg_{message_id}")
        # The hourly limit also closes the quote form, and a forum may strip that of inner quotes.
        if quoted is None or (body and body.find("blockquote") and "[quote" not in quoted[1]):
            return Source(from_html(str(body)), at, others=others)
        return Source(quoted[1], at, others=others)

    def delete_messages(self, ids: list[str], *, sent: bool) -> None:
        form = self._folder("0", sent=sent).fill({f"pm_actions[{each}]": "delete" for each in ids})
        if not self.is_accepted(answer := self.submit(form, "del_selected")):
            raise self.unexpected(answer)


def _variable(page: Page, name: str) -> str:
    """Return one of the variables that SMF gives every theme's scripts."""
    scripts = "\n".join(each.get_text() for each in page.all("script:not([src])"))
    found = re.search(rf'^\s*var {name} = "?(.*?)"?;', scripts, re.MULTILINE)
    return found[1] if found else ""


def _posts(page: Page) -> dict[str, Tag]:
    """Return a page's posts or private messages, by id."""
    pairs = ((forms.number_in(each, "id", _POST), each) for each in page.all("[id^=msg]"))
    return {number: each for number, each in pairs if number}


def _users_before(end: Tag, post: Tag) -> list[User]:
    """Return those whose profiles a post links by name above `end`, but not in members' BBCode."""
    users = []
    for each in post.find_all(True):
        if each is end:
            break
        number, name = forms.number_in(each, "href", _PROFILE), ""
        if number and {"bbc_link", "mention"}.isdisjoint(each.get_attribute_list("class")):
            name = forms.text_of(each)
        users += [User.of(number, name)] if name else []
    return users
