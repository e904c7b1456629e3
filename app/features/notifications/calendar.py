"""A feed of an account's deadlines. Calendar apps cannot log in, so its address is its key."""

from datetime import timedelta
from urllib.parse import urlsplit

from fastapi import Response
from icalendar import Calendar, Event
from sqlalchemy import select
from sqlalchemy.orm import defer

from app.engine import Speaker
from app.features.notifications.models import Preferences
from app.i18n import msg
from app.problems import no_such_page
from app.server.auth.models import Account
from app.server.play.loaded_game import LoadedGame
from app.server.play.models import RUNNING, GameRow, Seat
from app.server.web import Context, page_router

router = page_router()

_REFRESH = timedelta(hours=1)


@router.get("/calendar/{key}.ics")
def feed(ctx: Context, key: str) -> Response:
    site, language = ctx.site, ctx.language
    owner = select(Account).join(Preferences).where(Preferences.calendar_key == key)
    with site.db.read() as session:
        account = session.scalar(owner) if key.isprintable() else None
        if account is None or account.status != "active":
            raise no_such_page()
        speaker = Speaker(account.language or language)
        games = select(GameRow).join(Seat).options(defer(GameRow.state))
        games = games.where(Seat.account_id == account.id, Seat.awaited, GameRow.status == RUNNING)
        calendar = _empty_calendar()
        for row in session.scalars(games.order_by(GameRow.deadline)):
            calendar.add_component(_event(LoadedGame(site, session, row), speaker))
    return Response(calendar.to_ical(), media_type="text/calendar")


def _empty_calendar() -> Calendar:
    calendar = Calendar()
    calendar.add("prodid", "-//Warpost//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Warpost")
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    return calendar


def _event(game: LoadedGame, speaker: Speaker) -> Event:
    row, event, url = game.row, Event(), game.site.url(f"/games/{game.id}")
    phase = game.phase_title(row.phase, row.turn)
    event.add("uid", f"{row.id}-{row.window}@{urlsplit(url).hostname}")
    event.add("dtstamp", game.now)
    event.add("dtstart", row.deadline)
    event.add("summary", speaker.say(msg("{title}: {phase} ends", title=row.title, phase=phase)))
    event.add("description", url)
    event.add("url", url)
    event.add("transp", "TRANSPARENT")
    return event
