"""The settings that every kind of game has, as opposed to those of its rules."""

from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.engine import Duration, Invalid, Json, setting, validated
from app.i18n import DEFAULT_LANGUAGE, LANGUAGES, N_, msg
from app.server.play.timetable import Holidays, Hour
from app.server.play.zones import Zone


def _known_language(code: str) -> str:
    if code not in LANGUAGES:
        raise Invalid(msg("This must be one of {expected}.", expected=list(LANGUAGES)))
    return code


Language = Annotated[str, AfterValidator(_known_language)]


class Options(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    seats: int | None = setting(
        None, N_("Players"), N_("The game starts by itself when this many have joined."), ge=1
    )
    public: bool = setting(
        True, N_("Public"), N_("Anyone may watch and join. Otherwise it is by invitation.")
    )
    early: bool = setting(True, N_("End a phase early when everyone is ready"))
    dice: Literal["committed", "manual"] = setting(
        "committed",
        N_("Dice"),
        labels={
            "committed": N_("Rolled by the server, and checkable"),
            "manual": N_("Typed in by the moderator"),
        },
    )
    talk: Literal["all", "public", "none"] = setting(
        "all",
        N_("Talk"),
        labels={"all": N_("Public and private"), "public": N_("Public only"), "none": N_("None")},
    )
    anonymous: bool = setting(
        False,
        N_("Anonymous seats"),
        N_("Nobody knows who plays which seat until the game is over."),
    )
    language: Language = Field(
        DEFAULT_LANGUAGE,
        title=N_("Language of the posts"),
        json_schema_extra={"enum": [*LANGUAGES], "labels": {**LANGUAGES}},
    )
    marker: Literal["required", "optional"] = setting(
        "required",
        N_("A forum post without “Orders:”"),
        labels={"required": N_("Ask its author first"), "optional": N_("Take it at once")},
    )
    hour: Hour | None = setting(
        None, N_("Deadline hour"), N_("Such as 21:00. For phases of a day or more.")
    )
    timezone: Zone | None = setting(
        None, N_("Time zone"), N_("For the deadline hour, days off, and times in posts.")
    )
    skip_weekends: bool = setting(False, N_("Stop the clock at weekends"))
    holidays: Holidays | None = setting(
        None, N_("Holidays"), N_("Write dates as 2027-12-24..2027-12-26, 2028-01-01.")
    )
    grace: Duration | None = setting(
        None, N_("Grace period"), N_("Extra time when someone has sent nothing, such as 2h.")
    )
    extensions: int = setting(2, N_("Extensions for each player"), ge=0, le=20)
    extension: Duration = setting(
        "24h", N_("Length of an extension"), N_("Never more than the phase's own length.")
    )
    missed_turns: int = setting(
        2, N_("Missed turns in a row"), N_("Then the seat is offered to others."), ge=2, le=100
    )
    least_kept: int | None = setting(
        None,
        N_("Least share of turns kept (%)"),
        N_("Players who have missed more cannot take a seat. Newcomers can."),
        ge=0,
        le=100,
    )
    stand_in: Literal["caretaker", "smart", "none"] = setting(
        "caretaker",
        N_("Stand-in for a missing player"),
        labels={
            "caretaker": N_("A bot that only defends"),
            "smart": N_("A bot that plays to win"),
            "none": N_("Nobody"),
        },
    )

    @classmethod
    def stored(cls, data: Json) -> "Options":
        """A stored zone is not read as typed text, in which "EST" means New York."""
        zone = data.get("timezone")
        options = cls.model_validate({**data, "timezone": None})
        return options.model_copy(update={"timezone": ZoneInfo(zone).key}) if zone else options

    def changed(self, changes: Json) -> "Options":
        given = {**self.model_dump(mode="json"), **changes}
        if given["timezone"] != self.timezone:
            return validated(Options, given)
        options = validated(Options, {**given, "timezone": None})
        return options.model_copy(update={"timezone": self.timezone})


def split_settings(given: Json, current: Options | None = None) -> tuple[Options, Json]:
    """Split the user's flat mapping into the common options and the rules' own settings."""
    common = {key: value for key, value in given.items() if key in Options.model_fields}
    own = {key: value for key, value in given.items() if key not in common}
    return (current or Options()).changed(common), own
