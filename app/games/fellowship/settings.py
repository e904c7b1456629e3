"""The scenario's settings. They are public, so no deck list is among them."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from app.engine import Duration, Invalid, Refused, Settings, setting
from app.games.fellowship.cards import KINDS
from app.games.fellowship.decks.checking import MOST_IN_POOL
from app.games.fellowship.decks.database import Database
from app.games.fellowship.decks.library import Library
from app.games.fellowship.decks.reading import Listed, read
from app.games.fellowship.geography import atlas
from app.games.fellowship.numbers import Numbers
from app.games.fellowship.sides import SIDES
from app.i18n import N_, Message, fold, msg
from app.kit.board import identify


def _site(text: str) -> str:
    try:
        return str(identify(atlas().lexicon["site"], text))
    except Refused as error:
        raise Invalid(error.reason) from None


def _company_lines(text: str) -> list[Listed]:
    lines, faults = read("[pool]\n" + text.replace(";", "\n"))
    if faults:
        raise Invalid(faults[0].reason)
    if sum(line.count for line in lines) > MOST_IN_POOL:
        raise Invalid(msg("A pool may hold {n} cards.", n=MOST_IN_POOL))
    return lines


SiteName = Annotated[str, Field(max_length=80), AfterValidator(_site)]
Company = Annotated[str, Field(max_length=1000)]
_COMPANY = N_("Cards split by semicolons, each item after its bearer. Empty: the player's pool.")


class FellowshipSettings(Settings):
    main_settings = ("decks",)

    decks: Literal["placeholder", "own"] = setting(
        "placeholder",
        N_("Decks"),
        N_("Built-in decks need no upload. Own decks are submitted in secret after the start."),
        labels={"placeholder": N_("Our placeholder decks"), "own": N_("The players' own decks")},
    )
    base_rules: bool = setting(
        True,
        N_("Work out the card game's rules"),
        N_("The game calculates attacks, corruption, influence and points."),
    )
    turn: Duration = setting(
        "24h",
        N_("Length of a step"),
        N_("When the time runs out, the step's default action is played."),
    )
    setup: Duration = setting("72h", N_("Time to hand in decks"))
    double_lands_stop: bool = setting(
        True, N_("Double lands stop a move"), N_("A path that enters a double land ends there.")
    )
    hero_site: SiteName = setting("rivendell", N_("The Hero's starting site"), names="site")
    fallen_site: SiteName = setting(
        "isengard", N_("The Fallen-wizard's starting site"), names="site"
    )
    minion_site: SiteName = setting("dol-guldur", N_("The Minion's starting site"), names="site")
    hero_company: Company = setting("", N_("The Hero's starting company"), _COMPANY)
    fallen_company: Company = setting("", N_("The Fallen-wizard's starting company"), _COMPANY)
    minion_company: Company = setting("", N_("The Minion's starting company"), _COMPANY)
    cards: Database = Field(
        default_factory=list,
        title=N_("Card database"),
        description=N_("The Council of Elrond's cards.json, for non-profit use."),
    )

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return {"base_rules": False}

    def for_case(self, mentioned: str) -> dict[str, Any]:
        """The whole database would pass a case file's size limit, and no rule reads texts."""
        data = self.model_dump(mode="json", exclude={"cards"})
        said = fold(f"{mentioned} {data}")
        return data | {
            "cards": [
                entry.model_dump(mode="json", exclude={"text"}, exclude_defaults=True)
                for entry in self.cards
                if entry.type not in KINDS
                or any(fold(name) in said for name in (entry.id, entry.name, *entry.names.values()))
            ]
        }

    @property
    def numbers(self) -> Numbers:
        return self.library.numbers

    @cached_property
    def library(self) -> Library:
        return Library(self.cards)

    def site(self, side: int) -> str:
        return (self.hero_site, self.fallen_site, self.minion_site)[side]

    def company(self, side: int) -> list[str]:
        """The cards that the moderator has a side start with, if any."""
        lines = _company_lines((self.hero_company, self.fallen_company, self.minion_company)[side])
        return [self.library.card(line, side) for line in lines for _ in range(line.count)]

    @model_validator(mode="after")
    def _names_known_cards(self) -> Self:
        try:
            for side in SIDES:
                self.company(side)
        except Refused as error:
            raise Invalid(error.reason) from None
        return self

    def ignored(self, seats: int) -> dict[str, Message]:
        return self.only_with("decks", "own", "setup")
