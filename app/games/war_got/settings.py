"""War's settings."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from app.engine import Invalid, setting
from app.games.war_got.board import WarBoard, published
from app.games.war_got.cards import EventCard, own_deck
from app.i18n import N_, Message, msg
from app.kit.risk.settings import PaceSettings


class WarSettings(PaceSettings):
    rules: Literal["advanced", "basic"] = setting(
        "advanced",
        N_("Rules"),
        N_("Race to plant nine flags, or pursue a secret objective."),
        {"advanced": N_("Advanced: the Throne Track"), "basic": N_("Basic: secret objectives")},
    )
    events: bool = setting(True, N_("Events"), N_("Four spaces of the Throne Track draw an event."))
    even_start: bool = setting(
        True,
        N_("Even out the start"),
        N_("With three players, later seats start with extra armies."),
    )
    board: WarBoard = Field(default_factory=published, title=N_("Board"))
    event_deck: list[EventCard] = Field(
        default_factory=own_deck, title=N_("Event deck"), max_length=100
    )

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        return super().former_defaults(given) | {"even_start": False}

    @field_validator("board")
    @classmethod
    def _is_drawn(cls, board: WarBoard) -> WarBoard:
        return board.drawn_unless(published())

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for card in self.event_deck:
            if self.event[card.id] is not card:
                raise Invalid(msg("The card {id} is listed twice.", id=card.id))
        return self

    @property
    def has_track(self) -> bool:
        return self.rules == "advanced"

    @cached_property
    def event(self) -> Mapping[str, EventCard]:
        return {card.id: card for card in self.event_deck}

    def ignored(self, seats: int) -> dict[str, Message]:
        only_three = {"even_start": msg("It applies only to three players.")}
        return {
            **super().ignored(seats),
            **({} if seats == 3 else only_three),
            **self.only_with("pace", "day-night", "even_start"),
            **self.only_with("events", True, "event_deck"),
            **self.only_with("rules", "advanced", "events", "event_deck"),
        }
