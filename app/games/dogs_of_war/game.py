"""Dogs of War, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from app.engine import (
    Action,
    Desk,
    Effects,
    Event,
    Game,
    Json,
    Lexicon,
    Mode,
    Orders,
    Status,
    Viewer,
)
from app.games.dogs_of_war import bot, export, muster, offers, outcome, turns, words
from app.games.dogs_of_war.actions import Back, Buy, Choose, Pass, Push, Ranked, Yield
from app.games.dogs_of_war.position import from_position
from app.games.dogs_of_war.presenter import DogsPresenter
from app.games.dogs_of_war.reenacting import reenact
from app.games.dogs_of_war.schemas import SCHEMAS
from app.games.dogs_of_war.scoring import winners
from app.games.dogs_of_war.settings import NUMBER_TITLES, DogsSettings
from app.games.dogs_of_war.state import State, View, view_of
from app.i18n import Text, msg


class DogsOfWar(Game[DogsSettings, State, View]):
    key = "dogs-of-war"
    title = msg("Dogs of War")
    blurb = msg("Sell your mercenaries to six warring Houses, and profit from whichever wins.")
    min_players = 3
    max_players = 5
    value_titles = NUMBER_TITLES
    settings_type = DogsSettings
    state_type = State
    schemas = SCHEMAS
    turn_key = "year"
    actions = (Choose, Buy, Yield, Back, Push, Pass)
    example_verbs = ("choose", "push")

    def setup(self, seats: int, fx: Effects) -> State:
        return muster.deal(self.settings, seats, fx)

    def status(self, state: State) -> Status:
        rules, board = self.settings, state.board
        window = offers.window_of(rules, board)
        turn = board.year if rules.classic else board.day
        return Status(window, turn, () if window else winners(rules, state))

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def offer(
        self, state: State, seat: int, kind: type[Action], mode: Mode, draft: Sequence[Action]
    ) -> offers.Offered:
        return offers.offer(self.settings, state, seat, kind, mode, draft)

    def close(self, state: State, orders: Orders, fx: Effects) -> None:
        rules, stage = self.settings, state.board.stage
        if stage == "outcome":
            choice = next((order for given in orders.values() for order in given), None)
            outcome.settle(rules, state, choice, fx)
        elif rules.classic and stage == "muster":
            turns.end_muster_turn(rules, state, fx)
        elif rules.classic:
            turns.take_turn(rules, state, None, fx)
        elif stage == "muster":
            muster.close_muster(rules, state, orders, fx)
        else:
            turns.dusk(rules, state, orders, fx)

    def apply(self, state: State, seat: int, action: Action, fx: Effects) -> None:
        rules, board = self.settings, state.board
        match action:
            case Choose():
                muster.choose(board, seat, action.dog, fx)
            case Yield():
                muster.give_marker(board, action.player, fx)
            case Buy():
                board.may_yield = False
                muster.buy(rules, state, seat, action.soldiers, fx)
            case _ if board.stage == "muster":
                turns.end_muster_turn(rules, state, fx)
            case _ if board.stage == "action":
                turns.take_turn(rules, state, action, fx)
            case _:
                outcome.settle(rules, state, action, fx)

    def stand(self, state: State, seat: int, orders: Sequence[Action], fx: Effects) -> None:
        state.screens[seat].queue = [order for order in orders if isinstance(order, Ranked)]

    def standing(self, state: State, seat: int) -> Sequence[Action]:
        return list(state.screens[seat].queue)

    def reshuffle(self, state: State, fx: Effects) -> None:
        state.deck = fx.shuffle(sorted(state.deck))

    @cached_property
    def _lexicon(self) -> Lexicon:
        return words.lexicon(self.settings)

    def lexicon(self, view: Callable[[], View]) -> Lexicon:
        return self._lexicon

    def from_position(self, position: Json, players: Sequence[str], fx: Effects) -> State:
        return from_position(self.settings, position, players, fx)

    def to_position(self, view: View, players: Sequence[str]) -> Json:
        return export.to_position(view, players)

    def reenact(
        self, position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
    ) -> dict[int, list[Action]]:
        return reenact(position, events, players, seats)

    def stack_decks(self, state: State, position: Json) -> None:
        position["decks"]["tactics"] = list(state.deck)

    def result(self, view: View, players: Sequence[str]) -> Json:
        return export.result(self.settings, view, players)

    def make_presenter(self) -> DogsPresenter:
        return DogsPresenter(self.settings)

    def smart_orders(self, desk: Desk[View]) -> list[Action]:
        return bot.orders(self.settings, desk)

    def traits(self, view: View, seat: int) -> Mapping[str, Text]:
        dog, screen = view.board.companies[seat].dog, view.screens.get(seat)
        found: dict[str, Text] = {"character": words.DOG_NAMES[dog]} if dog else {}
        return found | ({"house": screen.support.title()} if screen else {})


GAMES = (DogsOfWar,)
