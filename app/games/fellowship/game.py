"""The Fellowship scenario, as the engine sees it."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from app.engine import (
    Action,
    Desk,
    Effects,
    Game,
    Json,
    Lexicon,
    Mode,
    Offer,
    Orders,
    Presenter,
    Status,
    Viewer,
    Window,
)
from app.games.fellowship import actions as steps
from app.games.fellowship import bot, dealing, flow, piles, suggestions, tally
from app.games.fellowship import table_actions as table
from app.games.fellowship.base_rules import combat_actions, company_actions, company_orders
from app.games.fellowship.base_rules.combat_actions import Prefer
from app.games.fellowship.base_values import modifiers
from app.games.fellowship.decks.checking import check
from app.games.fellowship.names import Names
from app.games.fellowship.orders import hazards, standing
from app.games.fellowship.orders.notes import remember
from app.games.fellowship.position import read_position, stack_decks, write_position, write_result
from app.games.fellowship.presenter import FellowshipPresenter
from app.games.fellowship.rulebook import EFFECTS, OFFERS, Offered
from app.games.fellowship.schemas import SCHEMAS
from app.games.fellowship.settings import FellowshipSettings
from app.games.fellowship.sides import SIDE_NAMES
from app.games.fellowship.state import State, View
from app.games.fellowship.view import view_of
from app.i18n import Text, msg


class Fellowship(Game[FellowshipSettings, State, View]):
    key = "fellowship"
    title = msg("The Fellowship scenario")
    blurb = msg(
        "Hero, Fallen-wizard and Minion play the Middle-earth card game at a table that runs the"
        " scenario and keeps every secret."
    )
    min_players = max_players = 3
    settings_type = FellowshipSettings
    state_type = State
    schemas = SCHEMAS
    # Version 2 only adds keys, and the other keys' defaults are right for older states.
    upgrades = (lambda saved: {**saved, "has_version_1_lists": saved["step"] == "setup"},)
    example_verbs = ("fight", "show", "stay", "move", "enter", "draw", "done")
    actions = (
        *combat_actions.DEFENDING,
        steps.Deck, steps.Show, steps.Place, steps.Move, steps.Stay, steps.Ride, steps.Hazard,
        steps.Take, steps.Enter, steps.Agent, steps.Send, steps.Tame, steps.Swap, steps.Done,
        *company_actions.ACTIONS, *combat_actions.OTHERS,
        table.Play, table.Draw, table.Discard, table.Roll, table.Tap, table.Untap, table.Wound,
        table.Heal, table.Remove, table.Eliminate, table.Store, table.Attach, table.Join,
        table.TurnSite, table.Score, table.Corrupt, table.Reveal, steps.Unmask, table.Search,
        table.Put, table.Shuffle, table.Limit, table.HandSize, table.Reach, table.Mark, table.Ask,
        table.Call, table.Undo, steps.Pass, Prefer,
    )  # fmt: skip

    @cached_property
    def names(self) -> Names:
        return Names(self.settings.library)

    def setup(self, seats: int, fx: Effects) -> State:
        state = dealing.bare_table(self.settings)
        if self.settings.decks == "placeholder":
            dealing.lay_out(state, self.settings, fx)
        return state

    def load(self, saved: Json) -> State:
        state = super().load(saved)
        state.numbers = self.settings.numbers
        return state

    def status(self, state: State) -> Status:
        if state.step == "over":
            return Status(None, state.round, tally.winners(state))
        name, seats = state.step, state.awaited
        clock = "setup" if name == "setup" else "turn"
        if state.asked is not None:
            window = Window("response", state.round, (state.asked,), clock, state.tick, live=True)
        else:
            window = Window(name, state.round, tuple(seats), clock, state.tick, live=True)
        return Status(window, state.round)

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def offer(
        self, state: State, seat: int, kind: type[Action], mode: Mode, draft: Sequence[Action]
    ) -> Offered:
        is_standing = kind in (steps.Pass, Prefer)
        if state.step == "over" or mode is not (Mode.STANDING if is_standing else Mode.LIVE):
            return None
        if is_standing:
            return standing.offer(state, seat, kind, draft)
        if kind is steps.Deck:
            if not state.acts(seat, "setup"):
                return None
            return Offer(
                kind, text=dealing.deck_text(seat, self.settings, state.has_version_1_lists)
            )
        if state.step == "setup" and kind not in (steps.Done, table.Call):
            return None
        return OFFERS[kind](state, seat)

    def example_kinds(self, state: State, seat: int, mode: Mode) -> Sequence[type[Action]] | None:
        return suggestions.kinds_for(state, seat) if mode is Mode.LIVE else None

    def apply(self, state: State, seat: int, action: Action, fx: Effects) -> None:
        action = hazards.meant_by(state, seat, action) or action
        tick, action = state.tick, company_orders.by_the_rules(state, seat, action, fx)
        before = remember(state, seat) if _can_be_undone(action) else None
        # A search that outlived a draw would show what was drawn.
        goes_on_searching = isinstance(action, table.Put | steps.Swap)
        _end_searches(state, but=seat if goes_on_searching else None)
        if isinstance(action, steps.Deck):
            library, is_old = self.settings.library, state.has_version_1_lists
            decks = check(action.text, seat, library, state.base_rules, is_old)[0]
            dealing.hand_in(state, seat, decks)
            dealing.announce(seat, self.settings.library, fx)
        if state.step == "setup" and not isinstance(action, table.Call):
            self._finish(state, seat, fx)
        else:
            EFFECTS[type(action)](state, seat, action, fx)
        modifiers.forget(state)
        state.before = before
        if state.tick != tick and not isinstance(action, table.Ask):
            flow.play_passes(state, fx)

    def close(self, state: State, orders: Orders, fx: Effects) -> None:
        state.before = None
        _end_searches(state)
        if state.asked is not None:
            flow.resume(state, fx)
        else:
            was_defending = state.step == "defence"
            for seat in list(state.awaited):
                self._finish(state, seat, fx)
            while was_defending and state.step == "defence":  # One clock for all the attacks.
                flow.finish(state, state.active, fx)
        flow.play_passes(state, fx)

    def _finish(self, state: State, seat: int, fx: Effects) -> None:
        if state.step != "setup":
            flow.finish(state, seat, fx)
            return
        state.awaited.remove(seat)
        if not state.awaited:
            dealing.lay_out(state, self.settings, fx)

    def stand(self, state: State, seat: int, orders: Sequence[Action], fx: Effects) -> None:
        standing.keep(state.seats[seat], orders)

    def standing(self, state: State, seat: int) -> Sequence[Action]:
        return standing.orders_of(state.seats[seat])

    def reshuffle(self, state: State, fx: Effects) -> None:
        state.before = None
        dealing.shuffle_decks(state, fx)

    def lexicon(self, view: Callable[[], View]) -> Lexicon:
        return self.names.lexicon(view())

    def from_position(self, position: Json, players: Sequence[str], fx: Effects) -> State:
        return read_position(position, players, self.settings, fx)

    def to_position(self, view: View, players: Sequence[str]) -> Json:
        return write_position(view, players)

    def stack_decks(self, state: State, position: Json) -> None:
        stack_decks(state, position)

    def result(self, view: View, players: Sequence[str]) -> Json:
        return write_result(view, players)

    def make_presenter(self) -> Presenter[View]:
        return FellowshipPresenter(self.names)

    def smart_orders(self, desk: Desk[View]) -> list[Action]:
        return bot.decide(desk)

    def traits(self, view: View, seat: int) -> Mapping[str, Text]:
        return {"character": SIDE_NAMES[seat]}


def _can_be_undone(action: Action) -> bool:
    if isinstance(action, table.Put) and action.target in piles.OPEN_PILES:
        return action.source in piles.OPEN_PILES
    return isinstance(action, table.TableAction) and action.undoable


def _end_searches(state: State, but: int | None = None) -> None:
    for side, seat in enumerate(state.seats):
        if side != but:
            seat.searching = None


GAMES = (Fellowship,)
