"""Events that last: for the turn, for a round, or until the next event."""

from collections.abc import Callable

from app.engine import Effects
from app.games.risk_lotr.cards import Card
from app.games.risk_lotr.settings import LotrSettings
from app.games.risk_lotr.state import LotrState, Spell
from app.i18n import Message, msg
from app.kit.risk.state import report
from app.kit.risk.steps import Step


def in_force(settings: LotrSettings, state: LotrState, effect: str) -> list[Card]:
    cards = [settings.cards[spell.card] for spell in state.spells]
    return [card for card in cards if card.effect == effect]


def frozen(state: LotrState, *territories: str) -> Message | None:
    for spell in state.spells:
        for name in territories:
            if name in spell.places:
                return msg("{card:card} has closed {place:territory}.", card=spell.card, place=name)
    return None


class Spells(Step[LotrState]):
    """List it after `Ring`, whose step is the last thing that a turn's event can touch."""

    def __init__(self, settings: LotrSettings) -> None:
        self.cards = settings.cards

    def start(self, state: LotrState, card: Card, places: list[str]) -> None:
        turns = len(state.living()) if card.duration == "round" else None
        state.spells.append(Spell(card.id, turns, places))

    def count_turn(self, state: LotrState, fx: Effects) -> None:
        for spell in state.spells:
            if spell.turns:
                spell.turns -= 1
        self._end(state, lambda spell: spell.turns == 0, fx)

    def end_at_next_event(self, state: LotrState, fx: Effects) -> None:
        self._end(state, lambda spell: spell.turns is None and not self._is_brief(spell), fx)

    def end_turn(self, state: LotrState, fx: Effects) -> None:
        self._end(state, self._is_brief, fx)

    def _is_brief(self, spell: Spell) -> bool:
        return spell.turns is None and self.cards[spell.card].duration == "turn"

    def _end(self, state: LotrState, is_over: Callable[[Spell], bool], fx: Effects) -> None:
        for spell in filter(is_over, state.spells):
            report(state, fx, "event-over", card=spell.card)
        state.spells = [spell for spell in state.spells if not is_over(spell)]
