"""The names of strongholds and sites of power, which the board gives only in English."""

from app.i18n import Text, msg

_TRANSLATED = (
    msg("Bree"),
    msg("City of the Corsairs"),
    msg("Easterling Encampment"),
    msg("Elven Halls"),
    msg("Gates of Moria"),
    msg("Grey Havens"),
    msg("Haradrim Encampment"),
    msg("Helm's Deep"),
    msg("Hobbiton"),
    msg("Mines of Moria"),
    msg("Mount Doom"),
    msg("Mount Gundabad"),
    msg("Rivendell"),
    msg("Weathertop"),
)


def landmark(name: str | None) -> Text:
    """The others are alike in every language, or come from a moderator's own board."""
    return next((each for each in _TRANSLATED if each.template == name), name or "–")
