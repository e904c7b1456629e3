"""What the New game form and the settings form share."""

from collections.abc import Iterable

from app.engine import Json, Refused
from app.features.game_settings.files import read_json
from app.i18n import Message, msg
from app.server.web import Fields
from app.server.web.schema_forms import Control


def reason_by_title(error: Refused, controls: Iterable[Control]) -> Message:
    """Name a bad setting by its label in the form, instead of its key."""
    params = error.reason.params
    for control in controls:
        if params.get("where") == control.name and "fault" in params:
            return msg("{where}: {fault}", where=control.title, fault=params["fault"])
    return error.reason


def carried_values(fields: Fields, name: str) -> Json:
    """The plain values that a hidden field carries as JSON."""
    given = read_json(fields[name] or "{}")
    pairs = given.items() if isinstance(given, dict) else ()
    return {key: value for key, value in pairs if not isinstance(value, list | dict)}


def as_typed(value: object) -> str:
    return "" if value is None else str(value)
