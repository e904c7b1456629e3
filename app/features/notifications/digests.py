"""One mail for all of an account's unread notices."""

from datetime import timedelta

from sqlalchemy.orm import Session

from app.engine import Speaker
from app.features.notifications.email_addresses import confirmed_address
from app.features.notifications.kinds import ABOUT_ONE_PHASE
from app.features.notifications.models import Notice, Preferences
from app.features.notifications.notice_text import NoticeOut, worded
from app.features.notifications.preferences import locked_preferences, wanted
from app.i18n import DEFAULT_LANGUAGE, msg, nmsg
from app.server.auth.models import Account
from app.server.mail.messages import send_mail
from app.server.play.models import GameRow
from app.server.site import Site
from app.server.web.times import format_time

GRACE = timedelta(minutes=1)
"""Someone who is at the table reads a notice sooner, and gets no mail."""
GAP = timedelta(minutes=15)
_LONGEST_SUBJECT = 150


def mail_digest(
    site: Site,
    session: Session,
    account: Account,
    preferences: Preferences | None,
    notices: list[Notice],
) -> None:
    last = preferences.mailed_at if preferences else None
    later = last + GAP if last and last + GAP > site.now() else None
    for notice in notices:
        notice.mail_at = later
    address, kinds = confirmed_address(account), wanted(preferences, "mail")
    if later or not address or account.status != "active":
        return
    found = [(n, session.get_one(GameRow, n.game_id)) for n in notices if n.kind in kinds]
    found = [
        (n, row) for n, row in found if n.kind not in ABOUT_ONE_PHASE or n.window == row.window
    ]
    if not found:
        return
    preferences = preferences or locked_preferences(session, account.id)
    preferences.mailed_at = site.now()
    speaker = Speaker(account.language or DEFAULT_LANGUAGE)
    told = worded(site, session, found, speaker.language)
    stop = site.url(f"/unsubscribe/{preferences.unsubscribe_key}")
    parts = [_paragraph(each, speaker, account.timezone) for each in told]
    footer = (
        "-- ",
        speaker.say(msg("Choose your notices: {url}", url=site.url("/notices/settings"))),
        speaker.say(msg("Unsubscribe: {url}", url=stop)),
    )
    text = "\n\n".join([*parts, "\n".join(footer)])
    send_mail(site, session, address, _subject(told, speaker), text, unsubscribe=stop)


def _subject(told: list[NoticeOut], speaker: Speaker) -> str:
    if len({each.game for each in told}) > 1:
        return speaker.say(nmsg("{n} notice", "{n} notices", len(told)))
    headlines = " ".join(each.text.partition("\n")[0] for each in told)
    subject = f"[{told[0].title}] {headlines}"
    return subject if len(subject) <= _LONGEST_SUBJECT else subject[:_LONGEST_SUBJECT] + "…"


def _paragraph(notice: NoticeOut, speaker: Speaker, timezone: str | None) -> str:
    lines = [notice.title, notice.text]
    if notice.deadline:
        time = format_time(notice.deadline, speaker.language, timezone)
        lines.append(speaker.say(msg("Deadline: {time}", time=time)))
    return "\n".join([*lines, notice.url])
