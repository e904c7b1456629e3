"""This edition's settings, and the adventure deck that they make."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any, Self

from pydantic import Field, field_validator, model_validator

from app.engine import Invalid, Lexicon, Name, Vocabulary, setting
from app.games.risk_lotr.board import LotrBoard, Mission, published
from app.games.risk_lotr.cards import Card
from app.games.risk_lotr.deck import NAMES, former_deck, own_deck
from app.i18n import N_, Message, msg
from app.kit.risk.actions import CARD
from app.kit.risk.settings import PaceSettings

WAY = "way"
HURRY, DELAY = "hurry", "delay"
_TAKES = {"relocate": "territory", "ring-either": WAY}


class LotrSettings(PaceSettings):
    draw_after_event: bool = setting(
        False,
        N_("Draw again after an event"),
        N_("Otherwise an event is the turn's one adventure card."),
    )
    even_start: bool = setting(
        True,
        N_("Even out the start"),
        N_("A weaker side or seat starts with extra armies."),
    )
    board: LotrBoard = Field(default_factory=published, title=N_("Board"))
    adventure_deck: list[Card] = Field(
        default_factory=own_deck, title=N_("Events and powers"), max_length=100
    )

    @classmethod
    def former_defaults(cls, given: Mapping[str, Any]) -> dict[str, Any]:
        former = super().former_defaults(given) | {"draw_after_event": True, "even_start": False}
        # The deck changed with that rule, so a case that names the rule need not list the deck.
        if "draw_after_event" not in given:
            former["adventure_deck"] = former_deck()
        return former

    @field_validator("board")
    @classmethod
    def _is_drawn(cls, board: LotrBoard) -> LotrBoard:
        return board.drawn_unless(published())

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        for card in self.adventure_deck:
            if self.cards[card.id] is not card or card.id in self.missions:
                raise Invalid(msg("The card {id} is listed twice.", id=card.id))
            if card.place and card.place not in self.board.borders:
                raise Invalid(msg("{id} is not on this board.", id=card.place))
        if len(self.box) > 500:
            raise Invalid(msg("The limit is {max_length} entries.", max_length=500))
        return self

    @cached_property
    def cards(self) -> Mapping[str, Card]:
        """The events and powers."""
        return {card.id: card for card in self.adventure_deck}

    @cached_property
    def missions(self) -> Mapping[str, Mission]:
        """Each card has the id of its territory."""
        return {mission.territory: mission for mission in self.board.missions}

    @cached_property
    def box(self) -> Sequence[str]:
        others = [card.id for card in self.adventure_deck for _ in range(card.copies)]
        return [*self.missions, *others]

    def effect(self, card: str) -> str | None:
        return self.cards[card].effect if card in self.cards else None

    def is_event(self, card: str) -> bool:
        return card in self.cards and self.cards[card].is_event

    def points(self, card: str, side: str | None) -> int:
        if card in self.missions:
            return self.missions[card].points.of(side)
        return 0 if self.is_event(card) else self.cards[card].points

    @cached_property
    def names(self) -> Lexicon:
        realms = [self.board.realms[name] for name in self.missions]
        cards = [
            Name(each.id, each.name, each.names, [*each.aliases, each.site_of_power or each.name])
            for each in realms
        ]
        cards += [
            Name(each.id, each.name or NAMES.get(each.id, each.id), takes=_TAKES.get(each.effect))
            for each in self.adventure_deck
        ]
        ways = [Name(HURRY, msg("Hurry")), Name(DELAY, msg("Delay"))]
        return {
            **self.board.names,
            CARD: Vocabulary(msg("card"), cards),
            WAY: Vocabulary(msg("choice"), ways),
        }

    def ignored(self, seats: int) -> dict[str, Message]:
        few = {"even_start": msg("It applies only to two or three players.")}
        return {**super().ignored(seats), **(few if seats > 3 else {})}
