"""An iCalendar feed of an account's deadlines. Its URL is secret, as calendars cannot log in."""

from datetime import timedelta
from urllib.parse import urlsplit

from sqlalchemy import select
from sqlalchemy.orm import defer

from app.engine import Speaker
from app.features.notifications.models import Preferences
from app.i18n import msg
from app.problems import no_such_page
from app.server.auth.models import ACTIVE, Account
from app.server.db import skip_on_error
from app.server.play import RUNNING, GameRow, LoadedGame, Seat
from app.server.site import Site

_REFRESH = timedelta(hours=1)


def calendar_feed(site: Site, key: str, language: str) -> bytes:
    from icalendar import Calendar, Event  # Large, and a worker never needs it.

    calendar = Calendar()
    calendar.add("prodid", "-//Warpost//Deadlines//EN")
    calendar.add("version", "2.0")
    calendar.add("x-wr-calname", "Warpost")
    calendar.add("refresh-interval", _REFRESH, parameters={"VALUE": "DURATION"})
    owner = select(Account).join(Preferences).where(Preferences.calendar_key == key)
    with site.db.read() as session:
        account = session.scalar(owner) if key.isprintable() else None
        if account is None or account.status != ACTIVE:
            raise no_such_page()
        speaker = Speaker(account.language or language)
        games = select(GameRow).join(Seat).options(defer(GameRow.state)).order_by(GameRow.deadline)
        games = games.where(Seat.account_id == account.id, GameRow.status == RUNNING)
        games = games.where(Seat.awaited, ~Seat.idle)
        for row in session.scalars(games.where(GameRow.deadline.is_not(None))):
            with skip_on_error(f"the calendar event of game {row.id}"):
                event = Event()
                for name, value in _properties(LoadedGame(site, session, row), speaker).items():
                    event.add(name, value)
                calendar.add_component(event)
    return bytes(calendar.to_ical())


def _properties(game: LoadedGame, speaker: Speaker) -> dict[str, object]:
    row, url = game.row, game.site.url(f"/games/{game.id}")
    phase = game.phase_title(row.phase, row.turn)
    return {
        "uid": f"{row.id}-{row.window}@{urlsplit(url).hostname}",
        "dtstamp": game.now,
        "dtstart": row.deadline,
        "summary": speaker.say(msg("{title}: {phase} ends", title=row.title, phase=phase)),
        "description": url,
        "url": url,
        "transp": "TRANSPARENT",
    }
