"""A game's settings: a Pydantic model, from which the creation form is built."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar
from unicodedata import normalize

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.engine.errors import Refused
from app.i18n import Message, msg

_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}
_SPELLINGS = {
    "w": "w wk wks week weeks semana semanas settimana settimane",
    "d": "d day days dia dias día días g gg giorno giorni",
    "h": "h hr hrs hs hour hours hora horas ora ore",
    "m": "m min mins minute minutes minuto minutos minuti",
    "s": "s sec secs second seconds seg segundo segundos secondo secondi",
}
_UNIT_OF = {word: unit for unit, words in _SPELLINGS.items() for word in words.split()}
_PART = re.compile(r"([0-9]{1,7}(?:[.,][0-9]{1,2})?) ?([^\W\d]+)(?:,? (?:and |e |y )?(?=[0-9]))?")
_BARE_MINUTES = re.compile(r"(?<=[0-9]h)[0-5][0-9]$")
SHORTEST, LONGEST = 2, 60 * 86400


def _parts_of(duration: str) -> list[tuple[str, str]]:
    """Each number as typed, with its key in `_UNITS`."""
    typed = " ".join(normalize("NFKC", duration).lower().split())
    text = _BARE_MINUTES.sub(r"\g<0>m", typed)
    parts = [(number, _UNIT_OF.get(word, "")) for number, word in _PART.findall(text[:40])]
    if len(text) > 40 or not text or _PART.sub("", text) or not all(unit for _, unit in parts):
        raise Refused(msg("“{text}” is not a length such as 48h, 90m or 2d.", text=typed[:40]))
    return [(f"{_number(n) * 7:g}", "d") if unit == "w" else (n, unit) for n, unit in parts]


def _number(text: str) -> float:
    return float(text.replace(",", "."))


def seconds_in(duration: str) -> int:
    """Reads "48h", "1d 12h", "1h30", and words in the site's languages, such as "2 giorni"."""
    seconds = round(sum(_number(n) * _UNITS[unit] for n, unit in _parts_of(duration)))
    if not SHORTEST <= seconds <= LONGEST:
        text = " ".join(duration.lower().split())
        raise Refused(msg("A length runs from 2s to 60d, not {text}.", text=text))
    return seconds


def short_length(duration: str) -> str:
    """Writes "1 day 12 horas" as "1d12h", which reads the same in every language."""
    seconds_in(duration)
    return "".join(number + unit for number, unit in _parts_of(duration))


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
    names: str | None = None,
    **limits: Any,
) -> Any:
    """A field of the form. Mark the texts with `N_`; `labels` names a Literal's values.

    If the value is an id, `names` is its kind in the game's lexicon.
    """
    if labels:
        limits["json_schema_extra"] = {"labels": dict(labels)}
    elif names:
        limits["json_schema_extra"] = {"names": names}
    return Field(default, title=title, description=description, **limits)


class Settings(BaseModel):
    """Frozen into a game, boards and decks included. Give those a `default_factory`."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    map_setting: ClassVar[str | None] = None
    """The setting that takes any map, as an `OwnBoard`. Its page reads other programs' files."""
    main_settings: ClassVar[tuple[str, ...]] = ()
    """Those that the form shows at its top, not among the house rules."""

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        """The values for stored games, records and case files that lack a setting.

        When a rule changes, its field's default is the new rule, and this returns the old one.
        """
        return {}

    def for_case(self, mentioned: str) -> dict[str, Any]:
        """As a case file holds them. Data that its position and orders never mention may go."""
        return self.model_dump(mode="json")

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
