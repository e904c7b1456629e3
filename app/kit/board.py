"""Territories, regions and borders. A game subclasses these models to add its own keys."""

import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from app.engine import Invalid, Name, Refused, Vocabulary
from app.i18n import fold, msg
from app.typed_text import clean_line

Key = Annotated[str, Field(pattern=r"^[a-z0-9]+(-[a-z0-9]+)*$", max_length=60)]


def _one_line(text: str) -> str:
    is_plain = text.isascii() and text.isprintable() and text == text.strip()
    return text if is_plain else clean_line(text, msg("Name"), 80)


Label = Annotated[str, Field(min_length=1, max_length=80), AfterValidator(_one_line)]


def as_key(text: Any) -> Any:
    """The name "São Tomé" gives "sao-tome". What is not text is left for the model to refuse."""
    if not isinstance(text, str) or len(text) > 200:
        return text
    return "-".join(filter(None, map(fold, re.split(r"[\s_-]", text))))


class Place(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: Key
    name: Label
    names: dict[str, Label] = {}
    """By language; `name` serves the others."""
    aliases: list[Label] = []

    def as_name(self) -> Name:
        return Name(self.id, self.name, self.names, self.aliases)


class Region(Place):
    bonus: int = 0


class Territory(Place):
    region: Key
    borders: list[Key]
    sea: list[Key] = []
    """The borders that are drawn as sea lanes."""
    at: tuple[float, float]


class Board(BaseModel):
    model_config = ConfigDict(frozen=True)

    id: Key
    name: Label
    aspect: float = 1.5
    regions: Sequence[Region]
    territories: Sequence[Territory]

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        regions = {region.id for region in self.regions}
        for index, territory in enumerate(self.territories):
            here = territory.id
            if any(other.id == here for other in self.territories[:index]):
                raise Invalid(msg("The territory {id} is listed twice.", id=here))
            if territory.region not in regions:
                raise Invalid(msg("The region of {id} is not on the board.", id=here))
            for other in territory.borders:
                if other == here or here not in self.borders.get(other, ()):
                    raise Invalid(
                        msg("{id} borders {other}, but not the other way.", id=here, other=other)
                    )
        return self

    @cached_property
    def borders(self) -> Mapping[str, tuple[str, ...]]:
        """Neighbours by territory, both in alphabetical order."""
        ordered = sorted(self.territories, key=lambda territory: territory.id)
        return {each.id: tuple(sorted(set(each.borders))) for each in ordered}

    @cached_property
    def region_of(self) -> Mapping[str, str]:
        return {territory.id: territory.region for territory in self.territories}

    @cached_property
    def members(self) -> Mapping[str, tuple[str, ...]]:
        return {
            region.id: tuple(each for each in self.borders if self.region_of[each] == region.id)
            for region in self.regions
        }

    def has_same_map(self, other: "Board") -> bool:
        """Whether one drawing serves both."""
        return (self.borders, self.region_of) == (other.borders, other.region_of)

    @cached_property
    def lexicon(self) -> dict[str, Vocabulary]:
        return {
            "territory": Vocabulary(msg("territory"), (t.as_name() for t in self.territories)),
            "region": Vocabulary(msg("region"), (region.as_name() for region in self.regions)),
        }


def identify(vocabulary: Vocabulary, text: Any) -> Any:
    """The id that a position's key or value names in full, or `Refused`."""
    found = vocabulary.named(str(text))
    if len(found) != 1:
        raise Refused(msg("“{text}” is not a known {noun}.", text=str(text), noun=vocabulary.noun))
    return found[0]
