"""A game's settings: a Pydantic model, from which the creation form is built."""

import re
from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.engine.errors import Refused
from app.i18n import Message, msg

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_SPELLINGS = (
    r"d(?:ays?|ias?)?|h(?:ours?|oras?|rs?)?|m(?:in(?:s|utes?|utos?)?)?|s(?:ec(?:s|onds?)?)?"
)
_PART = re.compile(rf"([0-9]{{1,7}}(?:[.,][0-9]{{1,2}})?) ?({_SPELLINGS}) ?")
SHORTEST, LONGEST = 2, 60 * 86400


def seconds_in(duration: str) -> int:
    """Reads "48h", "90m", "2d", "1d 12h" and "36 hours"."""
    text = " ".join(duration.lower().split())
    if len(text) > 40 or not text or _PART.sub("", text):
        raise Refused(msg("“{text}” is not a length such as 48h, 90m or 2d.", text=text[:40]))
    parts = _PART.findall(text)
    seconds = round(sum(float(n.replace(",", ".")) * _UNITS[unit[0]] for n, unit in parts))
    if not SHORTEST <= seconds <= LONGEST:
        raise Refused(msg("A length runs from 2s to 60d, not {text}.", text=text))
    return seconds


def short_length(duration: str) -> str:
    """Writes "1 day 12 horas" as "1d12h", which reads the same in every language."""
    seconds_in(duration)
    parts = _PART.findall(" ".join(duration.lower().split()))
    return "".join(number + unit[0] for number, unit in parts)


class Invalid(Refused, ValueError):
    """For Pydantic validators, which report only a ValueError."""


def _checked(duration: str) -> str:
    try:
        return short_length(duration)
    except Refused as error:
        raise Invalid(error.reason) from None


_IS_DURATION = AfterValidator(_checked)
Duration = Annotated[str, _IS_DURATION, Field(json_schema_extra={"format": "length"})]


def setting(
    default: Any,
    title: str,
    description: str | None = None,
    labels: Mapping[str, str] | None = None,
    **limits: Any,
) -> Any:
    """A field of the form. Mark the texts with `N_`; `labels` names a Literal's values."""
    if labels:
        limits["json_schema_extra"] = {"labels": dict(labels)}
    return Field(default, title=title, description=description, **limits)


class Settings(BaseModel):
    """Frozen into a game, boards and decks included. Give those a `default_factory`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """The values for stored games, records and case files that lack a setting.

        When a rule changes, its field's default is the new rule, and this returns the old one.
        """
        return {}

    def lengths(self) -> dict[str, str]:
        """The phase lengths at the start. From then on they belong to the clock."""
        fields = type(self).model_fields.items()
        return {name: getattr(self, name) for name, info in fields if _IS_DURATION in info.metadata}

    def ignored(self, seats: int) -> dict[str, Message]:
        """Why each setting has no effect beside the others. The site warns if it was changed."""
        return {}

    def warnings(self) -> list[Message]:
        """Anything else that these settings hold and the rules do not use."""
        return []

    def only_with(self, switch: str, needed: object, *names: str) -> dict[str, Message]:
        """For `ignored`: those names, unless the setting `switch` has the needed value."""
        if getattr(self, switch) == needed:
            return {}
        info = type(self).model_fields[switch]
        extra: Any = info.json_schema_extra or {}
        label = extra.get("labels", {}).get(needed)
        value = Message(label) if label else str(needed)
        if isinstance(needed, bool):
            value = msg("Yes") if needed else msg("No")
        title = Message(info.title or switch)
        why = msg("It applies only when “{setting}” is “{value}”.", setting=title, value=value)
        return dict.fromkeys(names, why)
