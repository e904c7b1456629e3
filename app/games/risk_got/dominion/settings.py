"""Dominion's settings, with its three decks."""

from collections.abc import Mapping
from functools import cache, cached_property, partial
from typing import Annotated, Any, ClassVar, Self

from pydantic import Field, TypeAdapter, model_validator

from app.engine import Invalid, setting
from app.games.risk_got.board import DATA
from app.games.risk_got.common import GotSettings
from app.games.risk_got.dominion.cards import Card, Character, Maester
from app.games.risk_got.dominion.objectives import Objective
from app.i18n import N_, Message, msg


@cache
def _published(name: str, kind: type) -> Any:
    return TypeAdapter(tuple[kind, ...]).validate_json((DATA / f"{name}.json").read_bytes())  # type: ignore[valid-type]


class DominionSettings(GotSettings):
    has_cards_to_arm: ClassVar[bool] = True

    points: int = setting(
        10, N_("Points to win"), N_("While holding your own seat of power."), ge=1, le=50
    )
    even_start: bool = setting(
        True, N_("Even start"), N_("The weaker Houses start with extra armies to place.")
    )
    characters: Annotated[tuple[Character, ...], Field(max_length=100)] = Field(
        default_factory=partial(_published, "characters", Character), title=N_("Characters")
    )
    maester: Annotated[tuple[Maester, ...], Field(max_length=100)] = Field(
        default_factory=partial(_published, "maester", Maester), title=N_("Maester cards")
    )
    objectives: Annotated[tuple[Objective, ...], Field(min_length=1, max_length=200)] = Field(
        default_factory=partial(_published, "objectives", Objective), title=N_("Objectives")
    )

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return super().former_defaults(given) | {"even_start": False}

    def ignored(self, seats: int) -> dict[str, Message]:
        return super().ignored(seats) | self.only_with("pace", "day-night", "even_start")

    @model_validator(mode="after")
    def _decks_are_sound(self) -> Self:
        boards = (self.westeros, self.essos)
        seen = {name for board in boards for name in board.realms}
        for deck in (self.characters, self.maester, self.objectives):
            for card in deck:
                if card.id in seen:
                    raise Invalid(msg("The id {id} is used twice.", id=card.id))
                seen.add(card.id)
        for character in self.characters:
            if not any(character.house in board.house for board in boards):
                raise Invalid(msg("The House of {id} is not on either board.", id=character.id))
        return self

    @cached_property
    def cards(self) -> dict[str, Card]:
        return {card.id: card for deck in (self.characters, self.maester) for card in deck}

    @cached_property
    def maester_deck(self) -> list[str]:
        return [card.id for card in self.maester for _ in range(card.copies)]

    def cards_with(self, effect: type) -> list[str]:
        return [card.id for card in self.cards.values() if card.has(effect)]

    def characters_of(self, house: str | None) -> list[str]:
        return [card.id for card in self.characters if card.house == house]
