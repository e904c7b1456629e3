"""A board that a moderator brings, which any game of territories and regions can play on."""

from collections.abc import Mapping
from functools import cached_property
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, FiniteFloat, model_validator

from app.engine import Invalid, Panel
from app.i18n import Text, msg
from app.kit.board import Board, Key, Label, Region, Territory, as_key
from app.kit.drawing import Drawing
from app.kit.drawing.own import own_drawing

MOST_TERRITORIES = 150
MOST_REGIONS = 40
LARGEST_BONUS = 100
TypedKey = Annotated[Key, BeforeValidator(as_key)]
Polygon = list[tuple[FiniteFloat, FiniteFloat]]


class Continent(Region):
    id: TypedKey


class Land(Territory):
    id: TypedKey
    region: TypedKey
    borders: list[TypedKey] = Field(max_length=MOST_TERRITORIES)
    sea: list[TypedKey] = Field([], max_length=MOST_TERRITORIES)
    at: tuple[FiniteFloat, FiniteFloat] | None = None  # type: ignore[assignment]
    shape: list[Polygon] | Polygon | None = Field(None, exclude_if=lambda shape: shape is None)


class DrawnBoard(Board):
    drawing: Drawing | None = None
    """None for a board that the game ships a drawing for."""

    @model_validator(mode="after")
    def _matches_its_drawing(self) -> Self:
        if self.drawing and (odd := self.borders.keys() ^ self.drawing.territories.keys()):
            raise Invalid(msg("The board and its drawing disagree about {id}.", id=min(odd)))
        return self

    def with_drawing(self) -> Self:
        """Drawn now, from the file's shapes or centres, so that no running game can fail to."""
        if self.drawing:
            return self
        drawing = own_drawing(self.model_dump(mode="json", exclude={"drawing"}))
        return self.model_copy(update={"drawing": drawing})


class OwnBoard(DrawnBoard):
    author: Label | None = Field(None, exclude_if=lambda author: author is None)
    aspect: float = Field(1.5, ge=0.25, le=4)
    regions: list[Continent] = Field(min_length=1, max_length=MOST_REGIONS)
    territories: list[Land] = Field(min_length=1, max_length=MOST_TERRITORIES)

    @model_validator(mode="before")
    @classmethod
    def _shapes_keep_their_proportions(cls, data: Any) -> Any:
        match data:
            case {"territories": [{"shape": [_, *_]}, *_]}:
                return {"aspect": 1, **data}
        return data

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        start = self.territories[0].id
        reached = self.distances([start])
        for each in self.borders:
            if each not in reached:
                raise Invalid(msg("No path leads from {id} to {other}.", id=start, other=each))
        for region, members in self.members.items():
            if not members:
                raise Invalid(msg("The region {id} has no territory.", id=region))
        return self

    @property
    def title(self) -> Text:
        credited = msg("{map}, by {author}", map=self.name, author=self.author)
        return credited if self.author else self.name

    def credit(self) -> list[Panel]:
        return [Panel(msg("Map"), [self.title])] if self.author else []

    @cached_property
    def near_regions(self) -> Mapping[str, frozenset[str]]:
        """Each continent, with itself and those that it borders."""
        return {
            region: frozenset(
                self.region_of[near] for each in members for near in (each, *self.borders[each])
            )
            for region, members in self.members.items()
        }

    def distances(self, starts: list[str]) -> dict[str, int]:
        """The number of borders between each territory and the nearest of these."""
        found = dict.fromkeys(starts, 0)
        queue = list(starts)
        for here in queue:
            for near in self.borders[here]:
                if near not in found:
                    found[near] = found[here] + 1
                    queue.append(near)
        return found
