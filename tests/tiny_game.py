"""Forts, a whole game in one file: the worked example of docs/add-a-game.md.

Each day every player may forage once, for a die's worth of coins, and seals one bid. The highest
bid for a fort takes it. A fort scores 1, or 2 if it is the player's secret goal.
"""

from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from app.engine import (
    PLAYER,
    Action,
    Between,
    Column,
    Duration,
    Game,
    Line,
    Mode,
    Name,
    Offer,
    OneOf,
    Panel,
    Presenter,
    Refused,
    Roll,
    Settings,
    Slot,
    Status,
    Vocabulary,
    Window,
    setting,
    validated,
)
from app.i18n import N_, msg
from app.kit.drawing import svg

Fort = Literal["north-gate", "south-gate", "keep"]
FORTS = {"north-gate": msg("North Gate"), "south-gate": msg("South Gate"), "keep": msg("Keep")}
LEXICON = {"fort": Vocabulary(msg("fort"), [Name(id, label) for id, label in FORTS.items()])}


class FortsSettings(Settings):
    days: int = setting(3, N_("Days"), N_("How many days the game lasts."), ge=1, le=20)
    day: Duration = setting("24h", N_("Length of a day"))


class Bid(Action):
    verb: Literal["bid"] = "bid"
    coins: Annotated[int, Slot(msg("Coins"))]
    fort: Annotated[Fort, Slot(msg("Fort"), "fort")]
    title = msg("Bid")
    syntax = N_("bid {coins} for {fort}")
    replaces = True
    appeal = 5


class Forage(Action):
    verb: Literal["forage"] = "forage"
    title = msg("Forage")
    syntax = N_("forage")
    defensive = True


@dataclass
class Board:
    """What everybody sees."""

    day: int
    coins: list[int]
    foraged: list[bool]
    owners: dict[str, int | None]


@dataclass
class Secrets:
    goal: str
    usual: Bid | None = None
    """The standing order: the bid of a day without one."""


@dataclass
class State:
    board: Board
    secrets: list[Secrets]


@dataclass
class View:
    board: Board
    secrets: dict[int, Secrets]


class SeatKeys(BaseModel):
    model_config = ConfigDict(extra="forbid")
    coins: int = Field(3, ge=0, le=1000)
    foraged: bool = False
    forts: list[Fort] = []
    goal: Fort | None = None
    usual: Bid | None = None


class Position(BaseModel):
    model_config = ConfigDict(extra="forbid")
    day: int = Field(1, ge=1)
    seats: dict[str, SeatKeys] = {}


class Forts(Game):
    key = "forts"
    title = msg("Forts")
    blurb = msg("Outbid the others for three forts.")
    min_players, max_players = 2, 4
    settings_type, state_type = FortsSettings, State
    actions = (Bid, Forage)

    def setup(self, seats, fx):
        board = Board(1, [3] * seats, [False] * seats, dict.fromkeys(FORTS))
        state = State(board, [Secrets(fx.pick(list(FORTS))) for _ in range(seats)])
        for seat, secrets in enumerate(state.secrets):
            fx.emit("goal", to=[seat], fort=secrets.goal)
        return state

    def status(self, state):
        day, seats = state.board.day, tuple(range(len(state.secrets)))
        if day <= self.settings.days:
            return Status(Window("day", day, seats, "day", live=True, plans=True), day)
        scores = [0] * len(seats)
        for fort, owner in state.board.owners.items():
            if owner is not None:
                scores[owner] += 2 if fort == state.secrets[owner].goal else 1
        return Status(None, day - 1, tuple(seat for seat in seats if scores[seat] == max(scores)))

    def view(self, state, viewer):
        seen = {seat: each for seat, each in enumerate(state.secrets) if viewer.sees(seat)}
        return deepcopy(View(state.board, seen))

    def offer(self, state, seat, kind, mode, draft):
        if (kind is Forage) != (mode is Mode.LIVE):
            return None
        if kind is Forage:
            return msg("You have foraged today.") if state.board.foraged[seat] else Offer(Forage)
        return Offer(Bid, fort=OneOf(list(FORTS)), coins=Between(1, state.board.coins[seat]))

    def apply(self, state, seat, action, fx):
        found = fx.roll(6)
        state.board.coins[seat] += found
        state.board.foraged[seat] = True
        fx.emit("foraged", seat=seat, coins=found)

    def stand(self, state, seat, orders, fx):
        state.secrets[seat].usual = orders[0] if orders else None

    def standing(self, state, seat):
        return [usual] if (usual := state.secrets[seat].usual) else []

    def close(self, state, orders, fx):
        board, best = state.board, {}
        for seat in range(len(board.coins)):
            for bid in orders.get(seat) or self.standing(state, seat):
                if best.get(bid.fort, (0, None))[0] < bid.coins <= board.coins[seat]:
                    best[bid.fort] = (bid.coins, seat)
        for fort, (coins, seat) in sorted(best.items()):
            board.coins[seat] -= coins
            board.owners[fort] = seat
            fx.emit("taken", seat=seat, fort=fort, coins=coins)
        board.day += 1
        board.foraged = [False] * len(board.coins)

    def lexicon(self, view):
        return LEXICON

    def from_position(self, position, players, fx):
        given = validated(Position, position)
        if strangers := [name for name in given.seats if name not in players]:
            raise Refused(msg("{name} is not a player.", name=strangers[0]))
        seats = [given.seats.get(name, SeatKeys()) for name in players]
        owners = {fort: seat for seat, keys in enumerate(seats) for fort in keys.forts}
        coins, foraged = [keys.coins for keys in seats], [keys.foraged for keys in seats]
        board = Board(given.day, coins, foraged, dict.fromkeys(FORTS) | owners)
        return State(
            board, [Secrets(keys.goal or fx.pick(list(FORTS)), keys.usual) for keys in seats]
        )

    def to_position(self, view, players):
        board, seats = view.board, {}
        for seat, name in enumerate(players):
            forts = [fort for fort, owner in board.owners.items() if owner == seat]
            keys = {"coins": board.coins[seat], "foraged": board.foraged[seat], "forts": forts}
            if secrets := view.secrets.get(seat):
                keys["goal"] = secrets.goal
                keys |= {"usual": secrets.usual.to_data()} if secrets.usual else {}
            seats[name] = keys
        return {"day": board.day, "seats": seats}

    def result(self, view, players):
        seats = self.to_position(view, players)["seats"]
        return {"territories": {}, "seats": {name: {"out": False, **seats[name]} for name in seats}}

    def make_presenter(self):
        return FortsPresenter()


class FortsPresenter(Presenter):
    def phase_title(self, name, turn):
        return msg("Day {n}", n=turn)

    def prompt(self, view):
        return msg("Forage, and bid for a fort.")

    def describe(self, event):
        data = event.data
        if event.kind == "goal":
            return [Line(msg("Your goal is the {fort:fort}.", **data))]
        if event.kind == "foraged":
            rolls = [Roll(data["seat"], [data["coins"]])]
            return [Line(msg("{seat:player} forages.", **data), seat=data["seat"], rolls=rolls)]
        return [Line(msg("{seat:player} takes the {fort:fort} for {coins}.", **data))]

    def standings(self, view):
        return [Column(msg("Coins"), view.board.coins, charted=True)]

    def panels(self, view):
        goals = [FORTS[secrets.goal] for secrets in view.secrets.values()]
        return [Panel(msg("Goal"), goals, private=True)] if goals else []

    def draw(self, view, speaker, *, events=(), orders=(), poster=None):
        rows = []
        for row, (fort, owner) in enumerate(view.board.owners.items(), 1):
            label = f"{speaker.name('fort', fort)}: {speaker.name(PLAYER, owner)}"
            rows.append(svg.text(label, 10, 30 * row, 16, data_kind="fort", data_id=fort))
        return svg.document(300, 120, *rows)


GAMES = (Forts,)
