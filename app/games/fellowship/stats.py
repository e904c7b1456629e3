"""The numbers of a card or a site. They belong to the settings, never to the state."""

from typing import Annotated, Any, Literal

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    SerializerFunctionWrapHandler,
    model_serializer,
)

REGION_CODES = {
    "w": "wilderness", "b": "border", "f": "free", "s": "shadow", "d": "dark", "c": "coastal",
}  # fmt: skip
SITE_CODES = {
    "F": "free-hold", "B": "border-hold", "R": "ruins-and-lairs", "S": "shadow-hold",
    "D": "dark-hold", "H": "haven",
}  # fmt: skip

Number = Annotated[int, Field(ge=-99, le=99)]
Word = Annotated[str, Field(max_length=80)]
Words = Annotated[tuple[Word, ...], Field(max_length=200)]
Path = Annotated[str, Field(pattern=r"^[wbfsdc]{0,12}$")]
Key = Annotated[str, Field(pattern=r"^([wbfsdc]{1,6}|[FBRSDH])$")]
Stat = Literal["prowess", "body", "direct-influence"]
ItemKind = Literal["minor", "major", "greater", "gold-ring", "special"]
Foe = Literal["all", "hero", "minion", "covert", "overt", "hero-covert"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_serializer(mode="wrap")
    def _without_defaults(self, write: SerializerFunctionWrapHandler) -> dict[str, Any]:
        """A card uses few of the fields, and a game stores thousands of cards."""
        fields = type(self).model_fields
        return {k: v for k, v in write(self).items() if getattr(self, k) != fields[k].default}


class Attack(Record):
    """A creature's attack, or a site's."""

    prowess: Number = 0
    strikes: Number = 1
    each: Literal["", "character", "wounded"] = ""
    """One strike for each of these, in place of `strikes`."""
    body: Number | None = None
    only_against: Literal["", "overt"] = ""
    """Some sites' second attack spares a covert company."""
    races: Words = ()
    """Singular, in lower case and without accents, as all races are: "orc", "man", "nazgul"."""
    attacker_chooses: bool = False
    detains: Annotated[tuple[Foe, ...], Field(max_length=6)] = ()
    """The companies against which its text makes it detainment."""


class Bonus(Record):
    """What an item gives its bearer."""

    stat: Stat
    amount: Number
    maximum: Number | None = None
    against: Words = ()
    """Races. Where such a bonus applies, it replaces the item's plain one."""
    skill: Word = ""
    """What the bearer must be, such as "warrior"."""


class Stats(Record):
    alignment: Word = ""
    """One of hero, minion, fallen-wizard, balrog, stage, dual and neutral. Ours have none."""
    keywords: Words = ()
    """Like "leader", "environment", "palantir", "hoard-item" or "magic-ring"."""
    event: Literal["", "short", "long", "permanent"] = ""
    points: Number = 0
    points_type: Literal["character", "item", "faction", "ally", "kill", "misc"] = "misc"
    starred: bool = False
    """A kill that only the Minion scores."""
    stage_points: Number = 0
    corruption: Number = 0
    """Corruption points for whoever bears it."""
    company_corruption: Number = 0
    """Those for each of the bearer's companions."""
    check_modifier: Number = 0
    """To the corruption checks of this character, or of whoever bears this card."""

    prowess: Number = 0
    body: Number | None = None
    mind: Number = 0
    direct_influence: Number = 0
    general_influence: Number | None = None
    races: Words = ()
    skills: Words = ()
    avatar: bool = False
    home_sites: Words = ()
    """Site ids."""
    home_is_named: bool = True
    """False where the card gives a kind of site or a region, and so names no home."""
    discard_on: Annotated[tuple[Number, ...], Field(max_length=6)] = ()
    """The totals of a body check that discard an Orc or a Troll."""
    points_if_eliminated: Number = 0
    """Negative."""

    attack: Attack | None = None
    keying: Annotated[tuple[Key, ...], Field(max_length=12)] = ()
    """Each way to key a creature: "ww" is two Wildernesses, "R" is Ruins & Lairs."""
    keyed_in_text: bool = False
    """Whether its text gives further places."""

    item: ItemKind | None = None
    gear: Literal["", "weapon", "armor", "shield", "helmet"] = ""
    bonuses: Annotated[tuple[Bonus, ...], Field(max_length=12)] = ()
    playable_at: Words = ()
    """The ids of the sites that the text of an ally, a faction or a special item names."""
    at_tapped_site: bool = False
    """Whether its text lets it be played at a tapped site."""
    influence_needed: Number | None = None
    """What the check for a faction must beat."""
    influence_modifiers: Annotated[dict[Word, Number], Field(max_length=12)] = {}
    """By the character's race, or by the `Face.key` of a faction in play."""

    specific: Word = ""
    """The `Face.key` of the only avatar whose deck may hold it."""
    starting_item: bool = False


class SiteStats(Record):
    type: Word = ""
    """A value of `SITE_CODES`."""
    haven: Word = ""
    """The id of the nearest haven."""
    path: Path = ""
    """The region codes from that haven."""
    haven_paths: Annotated[dict[Word, Path], Field(max_length=6)] = {}
    """The path to this haven from each haven that it lists."""
    playable: Annotated[tuple[ItemKind | Literal["information"], ...], Field(max_length=6)] = ()
    attacks: Annotated[tuple[Attack, ...], Field(max_length=6)] = ()
    opponent_attacks: bool = False
    """Whether the opponent may play a creature as a further automatic attack."""
    no_detainment: bool = False
    """Whether creatures keyed to the site attack the Minion normally."""
    stage_points: Number = 0
