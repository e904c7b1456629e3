"""Effects that harm other players outside a battle."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field

from app.engine import PLAYER, SomeOf
from app.games.risk_got.dominion.effects.base import EARLY, Effect, Gold, Moment, Small, Use
from app.games.risk_got.dominion.effects.invasions import characters_of
from app.games.risk_got.dominion.state import DominionState
from app.i18n import Message, msg
from app.kit.risk.actions import CARD
from app.kit.risk.rules import Rules
from app.kit.risk.state import HANDICAP, TERRITORY


def _turn_up(use: Use, count: int) -> list[str]:
    pile = use.state.decks[TERRITORY]
    if cards := pile.take(count, use.fx):
        pile.discards += cards
        use.report("turned-up", cards=cards)
    return cards


def _is_rivals(state: DominionState, seat: int, territory: str) -> bool:
    return state.lands[territory].owner not in (None, seat)


def _can_lose_armies(use: Use) -> bool:
    lands = use.state.lands
    return any(_is_rivals(use.state, use.seat, name) and lands[name].armies > 1 for name in lands)


class Desertion(Effect):
    kind: Literal["desertion"]
    cards: Small

    moments = EARLY

    def text(self) -> Message:
        return msg(
            "Turn up {count} territory cards. Opponents lose half their armies there.",
            count=self.cards,
        )

    def changes(self, use: Use) -> bool:
        return _can_lose_armies(use)

    def fire(self, use: Use) -> None:
        for name in _turn_up(use, self.cards):
            if _is_rivals(use.state, use.seat, name):
                use.kill(name, use.state.lands[name].armies // 2)


class Plague(Effect):
    kind: Literal["plague"]

    moments = EARLY

    def text(self) -> Message:
        return msg(
            "Turn up a territory card. Opponents lose an army in each territory of its region."
        )

    def changes(self, use: Use) -> bool:
        return _can_lose_armies(use)

    def fire(self, use: Use) -> None:
        board = use.rules.board
        for card in _turn_up(use, 1):
            for name in board.members[board.region_of[card]]:
                if _is_rivals(use.state, use.seat, name):
                    use.kill(name, 1)


class Starve(Effect):
    kind: Literal["starve"]

    moments = EARLY

    @property
    def takes(self) -> str:
        return "territory"

    def text(self) -> Message:
        return msg("Roll a die. An opponent's territory that borders yours loses that many armies.")

    def targets(
        self, rules: Rules[DominionState], state: DominionState, seat: int, held: Sequence[str]
    ) -> SomeOf:
        near = {other for name in held for other in rules.links[name]}
        return SomeOf(
            sorted(name for name in near if _is_rivals(state, seat, name)),
            most=1,
            why=lambda name: msg("{place:territory} is not a target here.", place=name),
        )

    def changes(self, use: Use) -> bool:
        return use.state.lands[use.targets[0]].armies > 1

    def fire(self, use: Use) -> None:
        use.kill(use.targets[0], use.roll())


class Winter(Effect):
    kind: Literal["winter"]
    theirs: Small
    ours: Annotated[int, Field(ge=0, le=20)]

    moments = EARLY

    def text(self) -> Message:
        return msg(
            "Each opponent loses {theirs} armies and you lose {ours}, from the largest forces.",
            theirs=self.theirs,
            ours=self.ours,
        )

    def changes(self, use: Use) -> bool:
        return _can_lose_armies(use)

    def fire(self, use: Use) -> None:
        state = use.state
        for seat in state.living():
            for _ in range(self.ours if seat == use.seat else self.theirs):
                use.kill(max(state.held(seat), key=lambda name: state.lands[name].armies), 1)


class Theft(Effect):
    kind: Literal["theft"]
    gold: Gold

    moments = EARLY

    def text(self) -> Message:
        return msg("Take up to {gold} gold from each opponent.", gold=self.gold)

    def changes(self, use: Use) -> bool:
        return any(use.state.courts[rival].gold for rival in use.state.rivals(use.seat))

    def fire(self, use: Use) -> None:
        for rival in use.state.rivals(use.seat):
            use.take_gold(rival, use.seat, self.gold)


class Disgrace(Effect):
    kind: Literal["disgrace"]

    moments = EARLY

    def text(self) -> Message:
        return msg("Each opponent rolls a die. Whoever rolls lowest loses a point.")

    def changes(self, use: Use) -> bool:
        return any(use.state.courts[rival].points for rival in use.state.rivals(use.seat))

    def fire(self, use: Use) -> None:
        rolls = {rival: use.roll(rival) for rival in use.state.rivals(use.seat)}
        for rival, value in rolls.items():
            if value == min(rolls.values()) and use.state.courts[rival].points:
                use.state.courts[rival].points -= 1
                use.report("disgraced", seat=rival)


class Slay(Effect):
    kind: Literal["slay"]
    needs: Annotated[int, Field(ge=2, le=6)] | None = None
    """The lowest roll that succeeds. Without it there is no roll, and any character will do."""

    moments = EARLY

    @property
    def takes(self) -> str:
        return CARD

    def text(self) -> Message:
        if self.needs is None:
            return msg("Any one character leaves the game.")
        return msg(
            "Roll a die. On {needs} or more, an opponent's character leaves the game.",
            needs=self.needs,
        )

    def targets(
        self, rules: Rules[DominionState], state: DominionState, seat: int, held: Sequence[str]
    ) -> SomeOf:
        return characters_of(state, state.rivals(seat) if self.needs else state.living())

    def fire(self, use: Use) -> None:
        if self.needs is None or use.roll() >= self.needs:
            for court in use.state.courts:
                court.characters = [name for name in court.characters if name != use.targets[0]]
                court.hostages.pop(use.targets[0], None)
            use.report("slain", card=use.targets[0])


class Pilfer(Effect):
    kind: Literal["pilfer"]
    how: Literal["steal", "discard", "all-discard"]

    moments = EARLY

    @property
    def takes(self) -> str | None:
        return None if self.how == "all-discard" else PLAYER

    def text(self) -> Message:
        return {
            "steal": msg("Take a random maester card from one opponent."),
            "discard": msg("One opponent discards a random maester card."),
            "all-discard": msg("Each opponent discards a random maester card."),
        }[self.how]

    def targets(
        self, rules: Rules[DominionState], state: DominionState, seat: int, held: Sequence[str]
    ) -> SomeOf | None:
        return SomeOf(state.rivals(seat), most=1) if self.takes else None

    def _victims(self, use: Use) -> list[int]:
        rivals = use.targets if self.takes else use.state.rivals(use.seat)
        return [rival for rival in rivals if use.state.courts[rival].maester]

    def ready(self, use: Use) -> bool:
        return bool(self._victims(use))

    def fire(self, use: Use) -> None:
        courts = use.state.courts
        for rival in self._victims(use):
            card = use.fx.pick(courts[rival].maester)
            courts[rival].maester.remove(card)
            if self.how == "steal":
                courts[use.seat].maester.append(card)
                use.report("stole", giver=rival)
                use.report("stolen", to=[use.seat, rival], card=card)
            else:
                use.state.spent.append(card)
                use.report("discarded", seat=rival, card=card)


class DoublePrices(Effect):
    kind: Literal["double-prices"]

    moments = EARLY

    def text(self) -> Message:
        return msg("Until your next turn, opponents pay double to play cards.")

    def fire(self, use: Use) -> None:
        use.state.courts[use.seat].doubles = True


class Halve(Effect):
    kind: Literal["halve"]

    moments = frozenset({Moment.RIVAL_TURN})

    def text(self) -> Message:
        return msg("Their armies and gold for this turn are halved.")

    def fire(self, use: Use) -> None:
        turn = use.state.now
        spared = turn.marks.get(HANDICAP, 0)
        turn.reserve = (turn.reserve - spared) // 2 + spared
        turn.mark("halved")


class Cancel(Effect):
    kind: Literal["cancel"]

    moments = frozenset({Moment.RIVAL_CARD})

    def text(self) -> Message:
        return msg("That card is paid for and discarded, but does nothing.")

    def fire(self, use: Use) -> None:
        use.state.now.mark("cancelled")
