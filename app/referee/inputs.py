"""Everything that can change a game's state. A record is a list of these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from app.engine import Action, AnyGame, Json, Orders, Refused
from app.i18n import msg
from app.orders import action_from


@dataclass(slots=True)
class Act:
    seat: int
    order: Action

    def to_data(self) -> Json:
        return {"kind": "action", "seat": self.seat, "order": self.order.to_data()}


@dataclass(slots=True)
class Stand:
    seat: int
    orders: Sequence[Action]
    is_checked: bool = False
    """Whether the caller has just checked them in this state. It is not recorded."""

    def to_data(self) -> Json:
        return {"kind": "standing", "seat": self.seat, "orders": _plain(self.orders)}


@dataclass(slots=True)
class Close:
    orders: Orders

    def to_data(self) -> Json:
        orders = {str(seat): _plain(self.orders[seat]) for seat in sorted(self.orders)}
        return {"kind": "close", "orders": orders}


@dataclass(slots=True)
class Edit:
    position: Json
    players: Sequence[str]
    """The names that the position uses, in seat order."""

    def to_data(self) -> Json:
        return {"kind": "edit", "position": self.position, "players": list(self.players)}


@dataclass(slots=True)
class Rollback:
    to: int
    checkpoint: Json
    """The saved state as window `to` opened."""

    def to_data(self) -> Json:
        return {"kind": "rollback", "to": self.to}


@dataclass(slots=True)
class End:
    """Ends the game outside its rules: by a moderator, a vote or resignations."""

    winners: Sequence[int]

    def to_data(self) -> Json:
        return {"kind": "end", "winners": list(self.winners)}


Input = Act | Stand | Close | Edit | Rollback | End


def deal_data(edit: Edit | None) -> Json:
    return {"kind": "deal", "edit": edit.to_data()} if edit else {"kind": "deal"}


def input_from(game: AnyGame, data: Json, checkpoints: Mapping[int, Json]) -> Input:
    def actions(items: Sequence[Json]) -> list[Action]:
        return [action_from(game, item) for item in items]

    match data["kind"]:
        case "action":
            return Act(data["seat"], action_from(game, data["order"]))
        case "standing":
            return Stand(data["seat"], actions(data["orders"]))
        case "close":
            return Close({int(seat): actions(items) for seat, items in data["orders"].items()})
        case "edit":
            return Edit(data["position"], data["players"])
        case "rollback":
            return Rollback(data["to"], checkpoints[data["to"]])
        case "end":
            return End(data["winners"])
    raise Refused(msg("“{text}” is not a known {noun}.", text=str(data["kind"]), noun=msg("step")))


def _plain(actions: Sequence[Action]) -> list[Json]:
    return [action.to_data() for action in actions]
