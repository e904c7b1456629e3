"""How Dogs of War is shown."""

from collections.abc import Iterable, Sequence

from app.engine import (
    Action,
    Card,
    Column,
    Cue,
    Event,
    Funds,
    Goal,
    Holdings,
    KeyEntry,
    Line,
    Mode,
    Panel,
    Presenter,
    Speaker,
)
from app.games.dogs_of_war import faces, panels, report, words
from app.games.dogs_of_war.actions import Back, Buy, Choose, Pass
from app.games.dogs_of_war.cues import cues
from app.games.dogs_of_war.legality import Options
from app.games.dogs_of_war.offers import window_of
from app.games.dogs_of_war.picture import draw_table, key_of
from app.games.dogs_of_war.scoring import score
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Company, Screen, View
from app.i18n import Message, Text, msg, nmsg


class DogsPresenter(Presenter[View]):
    def __init__(self, rules: DogsSettings) -> None:
        self.rules = rules

    def phase_title(self, name: str, turn: int) -> Message:
        if self.rules.classic:
            return report.stage_title(name, turn)
        match name:
            case "muster":
                return msg("New Year (Day {turn})", turn=turn)
            case "day":
                return msg("Day {turn}", turn=turn)
        return msg("Night {turn}", turn=turn)

    def prompt(self, view: View) -> Message:
        board, window = view.board, window_of(self.rules, view.board)
        if window is None:
            return msg("The game is over.")
        if not window.seats:
            return msg("Nobody has a choice to make. The battles are decided next.")
        if view.seat is None or view.seat not in window.seats:
            return msg("Orders are due from {who:player}.", who=list(window.seats))
        if board.stage == "outcome":
            return msg("Choose a marker to push, or pass. Without an order, one is chosen for you.")
        if board.stage == "muster":
            return self._muster_prompt(board.companies[view.seat], view.screens[view.seat])
        if self.rules.classic:
            return msg("Back a House on one of its free spaces, or pass for the rest of the Year.")
        return nmsg(
            "Rank the Houses to back, best first, with spares. Only {n} legal one plays.",
            "Rank the Houses to back, best first, with spares. The first {n} legal ones play.",
            self.rules.laps,
        )

    def sample_order(self, view: View) -> Action | None:
        board, soldiers = view.board, self.rules.soldiers
        cheapest = min(soldiers, key=lambda kind: soldiers[kind].price)
        if board.stage == "muster":
            return Buy(soldiers={cheapest: 1})
        sides = (side for battle in board.battles for side in battle.sides if side.free())
        return next((Back(house=side.house, soldier=cheapest) for side in sides), None)

    def _muster_prompt(self, company: Company, screen: Screen) -> Message:
        buy = msg(
            "You have {coins} to buy soldiers, and {captains}, who need one each.",
            coins=words.coins(screen.coins),
            captains=words.captains(company.captains),
        )
        if company.dog:
            return buy
        if self.rules.classic:
            return msg("Choose a Dog of War. {buy}", buy=buy)
        return msg("Choose one or more Dogs of War, your favourite first. {buy}", buy=buy)

    def remark(self, view: View, orders: Sequence[Action], index: int) -> Message | None:
        order = orders[index]
        if not isinstance(order, Back) or order.house not in view.board.houses:
            return None
        side, _ = view.board.battle_of(order.house).facing(order.house)
        if order.space is None or order.space not in side.free():
            return None
        reward = self.rules.tiles[side.tile][order.space - 1]
        return words.labelled(msg("Reward"), words.gains(reward, order.house))

    def purse(self, view: View, orders: Sequence[Action], mode: Mode) -> Sequence[Funds]:
        if view.seat is None:
            return ()
        screen, soldiers = view.screens[view.seat], self.rules.soldiers
        bought = [each for o in orders if isinstance(o, Buy) for each in o.soldiers.items()]
        spent = sum(soldiers[kind].price * count for kind, count in bought)
        # A ranked list holds spares, so only an action that is played at once is counted.
        sent = sum(isinstance(order, Back) for order in orders) if mode is Mode.LIVE else 0
        return [
            Funds(msg("Coins"), screen.coins - spent),
            Funds(msg("Soldiers"), len(screen.soldiers) + sum(n for _, n in bought) - sent),
            Funds(msg("Captains"), view.board.companies[view.seat].captains - sent),
        ]

    def obstacle(
        self, view: View, order: Action, mode: Mode, sealed: Sequence[Action]
    ) -> Message | None:
        if view.seat is None or not isinstance(order, Back) or mode is not Mode.STANDING:
            return None
        options = Options(self.rules, view.board, view.seat, view.screens[view.seat])
        return options.offer().refusal(order)

    def waste(self, view: View, sealed: Sequence[Action]) -> Sequence[Message]:
        if view.seat is None:
            return ()
        board, screen = view.board, view.screens[view.seat]
        if board.stage == "muster":
            kinds, found = set(map(type, sealed)), []
            cheapest = min(soldier.price for soldier in self.rules.soldiers.values())
            if not (screen.soldiers or screen.coins < cheapest or Buy in kinds):
                found.append(
                    msg("You have mustered no soldiers, so your captains cannot fight this Year.")
                )
            if not (board.companies[view.seat].dog or Choose in kinds):
                found.append(msg("You have chosen no Dog of War, so you will be given one."))
            return found
        captains = board.companies[view.seat].captains
        if board.stage != "action" or not (captains and screen.soldiers):
            return ()
        if self.rules.classic:
            unused = words.captains(captains)
            return [msg("You pass for the rest of the Year, with {unused} unused.", unused=unused)]
        has_chosen = any(isinstance(order, Back | Pass) for order in sealed)
        return () if has_chosen else [msg("You back no House today.")]

    def describe(self, event: Event) -> Sequence[Line]:
        return report.describe(self.rules, event)

    def goal(self, view: View, seat: int) -> Goal:
        """The rivals' scores are secret."""
        total = score(self.rules, view.board, view.screens[seat]).total
        return Goal(
            msg("Have the most points after Year {n}", n=self.rules.years), words.points(total)
        )

    def key(self, view: View, speaker: Speaker) -> Sequence[KeyEntry]:
        return key_of(self.rules)

    def holdings(self, view: View) -> Holdings:
        return {}

    def cues(self, view: View, events: Sequence[Event], holdings: Holdings) -> Iterable[Cue]:
        return cues(self.rules, view.board, events)

    def standings(self, view: View) -> Sequence[Column]:
        board = view.board
        placed = [seat for side in board.sides() for seat in side.captains()]
        seats = range(len(board.companies))
        dogs = [words.DOG_NAMES[each.dog] if each.dog else "–" for each in board.companies]
        columns = [Column(msg("Dog of War"), dogs)]
        if board.stage == "over":
            totals = [score(self.rules, board, view.screens[seat]).total for seat in seats]
            return [*columns, Column(msg("Score"), totals)]
        return [
            *columns,
            Column(msg("Captains left"), [0 if c.passed else c.captains for c in board.companies]),
            Column(msg("In battle"), [placed.count(seat) for seat in seats], charted=True),
        ]

    def panels(self, view: View) -> Sequence[Panel]:
        return panels.panels(self.rules, view)

    def shops(self, view: View) -> Sequence[Panel]:
        return [] if view.seat is None else faces.shops(self.rules, view.board, view.seat)

    def card(self, card: str) -> Card | None:
        return faces.tactic(self.rules, card) if card in self.rules.tactics else None

    def reference(self) -> Sequence[Panel]:
        return panels.reference(self.rules)

    def draw(
        self,
        view: View,
        speaker: Speaker,
        *,
        events: Sequence[Event] = (),
        orders: Sequence[Action] = (),
        poster: Text | None = None,
    ) -> str:
        return draw_table(self.rules, view, speaker, events, orders, poster)
