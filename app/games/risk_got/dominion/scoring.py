"""Scoring objectives, and victory."""

from collections.abc import Sequence

from app.engine import Action, Effects, Offer, OneOf
from app.games.risk_got.board import board_of
from app.games.risk_got.dominion.actions import Keep, Score
from app.games.risk_got.dominion.gold import gold_by
from app.games.risk_got.dominion.keeping import draw_to_keep
from app.games.risk_got.dominion.objectives import Objective
from app.games.risk_got.dominion.state import OBJECTIVE, DominionState
from app.i18n import Message, msg, nmsg
from app.kit.risk.forecast import Forecast
from app.kit.risk.state import Conquest, Invasion, Stage, Turn, report
from app.kit.risk.steps import Offered, Step


class Scoring(Step[DominionState]):
    orders = (Score,)
    secret = True

    def __init__(self, objectives: Sequence[Objective], points: int) -> None:
        self.objectives, self.points = {each.id: each for each in objectives}, points

    def span(self, state: DominionState, turn: Turn) -> tuple[Stage, Stage]:
        return Stage.REINFORCE, Stage.END

    def waits(self, state: DominionState, order: Action) -> bool:
        return True

    def is_needed(self, state: DominionState, order: Action, coming: Sequence[Action]) -> bool:
        """At the end it is tried in any case, for the reason why it fails."""
        assert isinstance(order, Score)
        if state.now.stage is Stage.END:
            return True
        reached, needed = self.progress(state, state.now.seat, order.objective)
        return reached == needed

    def progress(self, state: DominionState, seat: int, card: str) -> tuple[int, int]:
        """How much of it is met, out of how much."""
        objective, board = self.objectives[card], board_of(self.rules)
        reached, needed = objective.reached(board, state, seat), objective.needed(board)
        if objective.kind == "gold" and state.turn and state.turn.seat == seat:
            reached = gold_by(self.rules, state, Stage.REINFORCE)
        return min(reached, needed), needed

    def label(self, card: str) -> Message:
        points = self.objectives[card].points
        return nmsg(
            "{card:objective} ({n} point)", "{card:objective} ({n} points)", points, card=card
        )

    def offer(self, state: DominionState, kind: type[Action]) -> Offered:
        if "scored" in state.now.marks:
            return msg("You may score one objective a turn.")
        seat = state.now.seat
        progress = {card: self.progress(state, seat, card) for card in state.hand(seat, OBJECTIVE)}

        def why(card: str) -> Message:
            if card not in progress:
                return _not_held(card)
            reached, needed = progress[card]
            return msg(
                "{card:objective} is not met: {reached} of {needed}.",
                card=card,
                reached=reached,
                needed=needed,
            )

        met = [card for card, (reached, needed) in progress.items() if reached == needed]
        return Offer(kind, objective=OneOf(met, why, {card: self.label(card) for card in met}))

    def plan_offer(self, state: DominionState, kind: type[Action], forecast: Forecast) -> Offered:
        """A plan may try several: the first that is met scores."""
        if "scored" in forecast.turn.marks:
            return msg("You may score one objective a turn.")
        kept = [card for each in forecast.draft if isinstance(each, Keep) for card in each.cards]
        cards = state.hand(forecast.seat, OBJECTIVE) + [c for c in kept if c in self.objectives]
        tried = _just_tried(forecast.draft)
        if self.rules.forgiving:
            tried = [each.objective for each in forecast.draft if isinstance(each, Score)]

        def why(card: str) -> Message:
            return msg("The plan already tries that.") if card in tried else _not_held(card)

        return Offer(
            kind, objective=OneOf([c for c in dict.fromkeys(cards) if c not in tried], why)
        )

    def apply(self, state: DominionState, order: Action, fx: Effects) -> None:
        assert isinstance(order, Score)
        seat, points = state.now.seat, self.objectives[order.objective].points
        state.courts[seat].objectives.remove(order.objective)
        state.courts[seat].points += points
        state.now.mark("scored")
        report(state, fx, "scored", seat=seat, objective=order.objective, points=points)
        if not self.winners(state):
            draw_to_keep(state, seat, OBJECTIVE, 2, 1, fx)
        state.decks[OBJECTIVE].discards.append(order.objective)

    def winners(self, state: DominionState) -> Sequence[int]:
        houses = board_of(self.rules).house
        return [
            seat
            for seat, court in enumerate(state.courts)
            if court.points >= self.points
            and state.lands[houses[state.seats[seat].house or ""].seat].owner == seat
        ]

    def conquered(
        self, state: DominionState, invasion: Invasion, conquest: Conquest, fx: Effects
    ) -> None:
        for seat, player in enumerate(state.seats):
            is_seat = board_of(self.rules).house[player.house or ""].seat == conquest.target
            if is_seat and seat == conquest.loser:
                report(state, fx, "unseated", seat=seat, territory=conquest.target)

    def eliminated(self, state: DominionState, loser: int, fx: Effects) -> None:
        state.decks[OBJECTIVE].discards += state.courts[loser].objectives
        state.courts[loser].objectives = []


def _just_tried(draft: Sequence[Action]) -> list[str]:
    """The objectives tried at the end of a draft, with nothing done since."""
    tried = []
    for order in reversed(draft):
        if not isinstance(order, Score):
            break
        tried.append(order.objective)
    return tried


def _not_held(card: str) -> Message:
    return msg("You do not hold the objective {card:objective}.", card=card)
