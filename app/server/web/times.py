"""Formats times in the reader's language. A script then converts them to the browser's zone."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from babel.dates import format_date, format_skeleton, format_timedelta

from app.i18n.catalog import locale_of
from app.server.play.zones import city_of


def iso(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat().replace("+00:00", "Z")


def format_time(moment: datetime, language: str, timezone: str | None = None) -> str:
    local = moment.astimezone(ZoneInfo(timezone) if timezone else UTC)
    day = format_skeleton("MMMEd", local, locale=locale_of(language))
    return f"{day}, {local:%H:%M} {local.tzname()}"


def format_moment(moment: datetime, language: str, zone: ZoneInfo) -> str:
    """Spell a time out, such as "Monday, March 8, 21:00, São Paulo"."""
    local = moment.astimezone(zone)
    day = format_date(local, "full", locale=language)
    return f"{day}, {local:%H:%M}, {city_of(zone.key, language)}"


def format_length(seconds: float, language: str) -> str:
    return format_timedelta(timedelta(seconds=seconds), threshold=3, locale=language)
