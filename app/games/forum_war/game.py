"""Forum War behind the game protocol."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial

from app.engine import (
    Action,
    Desk,
    Effects,
    Event,
    Game,
    Json,
    Lexicon,
    Mode,
    Offer,
    Offers,
    Orders,
    Status,
    Viewer,
    Window,
)
from app.games.forum_war.actions import (
    ACTIONS,
    Ally,
    Attack,
    Hold,
    IfAttacked,
    IfAttacking,
    Move,
    Pick,
    Play,
    Use,
)
from app.games.forum_war.bot import smart_orders
from app.games.forum_war.bot.expert import expert_orders
from app.games.forum_war.dawn import close_night, open_day
from app.games.forum_war.day_offers import DayOffers
from app.games.forum_war.dusk import close_day
from app.games.forum_war.names import lexicon_of
from app.games.forum_war.night import awaited
from app.games.forum_war.offers import BY_DAY, WRONG_TIME, offer_pick, offer_standing, offer_use
from app.games.forum_war.position import read_position, result_of, write_position
from app.games.forum_war.presenter import WarPresenter
from app.games.forum_war.presenter.wording import EFFECTS, SIDES
from app.games.forum_war.presets import PRESETS
from app.games.forum_war.reenacting import reenact
from app.games.forum_war.schemas import SCHEMAS
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.setup import close_setup, new_game, roomy_capitals
from app.games.forum_war.state import State, View, view_of
from app.i18n import Message, Text, msg
from app.kit.objectives import deal_missing, objective_text


class ForumWar(Game[WarSettings, State, View]):
    key = "forum-war"
    title = msg("Forum War")
    blurb = msg(
        "World conquest with secret objectives. Everyone gives orders by Day, "
        "and the battles are fought by Night."
    )
    min_players = 2
    max_players = 10
    settings_type = WarSettings
    state_type = State
    schemas = SCHEMAS
    actions = ACTIONS
    example_verbs = ("pick", "attack", "move", "deploy")
    presets = PRESETS
    value_titles = dict([*SIDES.items(), *EFFECTS.items()])
    turn_key = "turn"

    def setup(self, seats: int, fx: Effects) -> State:
        return new_game(self.settings, seats, fx)

    def seats_fault(self, seats: int) -> Message | None:
        if fault := super().seats_fault(seats):
            return fault
        if roomy_capitals(self.settings.board.borders, seats):
            return None
        return msg(
            "This board has no room for {n} players: each needs a capital apart from "
            "the others, and two territories beside it.",
            n=seats,
        )

    def status(self, state: State) -> Status:
        if state.winners:
            return Status(None, state.turn, tuple(state.winners), tuple(state.out))
        seats = awaited(state) if state.phase == "night" else sorted(state.living())
        window = Window(state.phase, state.turn, tuple(seats), clock=state.phase)
        return Status(window, state.turn, out=tuple(state.out))

    def view(self, state: State, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def offer(
        self, state: State, seat: int, kind: type[Action], mode: Mode, draft: Sequence[Action]
    ) -> Offer | Message | None:
        return self.draft_offers(state, seat, mode)(kind, draft)

    def draft_offers(self, state: State, seat: int, mode: Mode) -> Offers:
        rules = self.settings
        if state.winners or seat in state.out or mode is Mode.LIVE:
            return lambda kind, draft: None
        if mode is Mode.STANDING:
            return partial(offer_standing, rules)
        if state.phase == "day":
            return DayOffers(rules, state, seat).offer
        only, offer = (Use, offer_use) if state.phase == "night" else (Pick, offer_pick)
        return lambda kind, draft: (
            offer(rules, state, seat, draft) if kind is only else WRONG_TIME.get(kind, BY_DAY)
        )

    def close(self, state: State, orders: Orders, fx: Effects) -> None:
        rules = self.settings
        if state.phase == "setup":
            close_setup(rules, state, orders, fx)
            open_day(rules, state)
        elif state.phase == "night":
            close_night(rules, state, orders, fx)
        else:
            close_day(rules, state, orders, fx)
            if rules.skip_idle_nights and not awaited(state):
                close_night(rules, state, {}, fx)

    def stand(self, state: State, seat: int, orders: Sequence[Action], fx: Effects) -> None:
        state.seats[seat].standing = [o for o in orders if isinstance(o, IfAttacked | IfAttacking)]

    def standing(self, state: State, seat: int) -> Sequence[Action]:
        return list(state.seats[seat].standing)

    def suggested(self, state: State, seat: int) -> Sequence[Action]:
        """Yesterday's holds, and its counters that did not fire, where they are still legal."""
        secrets = state.seats[seat]
        kept: list[Action] = []
        for order in (*secrets.counters, *(Hold(card=card) for card in secrets.held)):
            offer = self.offer(state, seat, type(order), Mode.SEALED, kept)
            if isinstance(offer, Offer) and not offer.refusal(order):
                kept.append(order)
        return kept

    def discloses(self, state: State, seat: int, order: Action, viewer: Viewer) -> bool:
        if isinstance(order, Ally):
            return viewer.seat == order.player
        return self.settings.orders == "open" and isinstance(order, Move | Attack | Play)

    def binds(self, state: State, order: Action) -> bool:
        return self.settings.orders == "open" and isinstance(order, Play)

    def lexicon(self, view: Callable[[], View]) -> Lexicon:
        return self._lexicon

    @cached_property
    def _lexicon(self) -> Lexicon:
        return lexicon_of(self.settings)

    def from_position(self, position: Json, players: Sequence[str], fx: Effects) -> State:
        return read_position(self.settings, self._lexicon, position, players, fx)

    def to_position(self, view: View, players: Sequence[str]) -> Json:
        return write_position(view, players)

    def reenact(
        self, position: Json, events: Sequence[Event], players: Sequence[str], seats: Sequence[int]
    ) -> dict[int, list[Action]]:
        return reenact(position, events, players, seats)

    def deal_missing(
        self, position: Json, players: Sequence[str], living: Sequence[int], fx: Effects
    ) -> None:
        deal_missing(self.settings.objectives, position, players, living, fx)

    def result(self, view: View, players: Sequence[str]) -> Json:
        return result_of(view, players)

    def make_presenter(self) -> WarPresenter:
        return WarPresenter(self.settings)

    def smart_orders(self, desk: Desk[View]) -> list[Action]:
        return smart_orders(self.settings, desk)

    def expert_orders(self, desk: Desk[View]) -> list[Action]:
        return expert_orders(self.settings, desk)

    def traits(self, view: View, seat: int) -> Mapping[str, Text]:
        objective = view.secrets[seat].objective
        # Which player is to be destroyed does not matter to the balance.
        return {"objective": objective_text(objective and replace(objective, target=None))}


GAMES = (ForumWar,)
