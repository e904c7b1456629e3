"""Leaving, forming and joining alliances."""

from collections.abc import Mapping, Sequence

from app.engine import Effects
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import State, World
from app.i18n import Message, msg

LEAVING_COST = 1


def leave(state: State, leavers: Sequence[int], fx: Effects) -> None:
    for seat in leavers:
        state.seats[seat].war_points -= LEAVING_COST
        state.unpaid.append(seat)
        withdraw(state, seat)
        fx.emit("left", seat=seat)
    end_void_alliances(state, fx)


def withdraw(state: State, seat: int) -> None:
    if members := state.alliance_of(seat):
        members.remove(seat)


def end_void_alliances(state: State, fx: Effects) -> None:
    """An alliance needs two members, and somebody outside it."""
    for members in list(state.alliances):
        if not 1 < len(members) < len(state.order) - len(state.out):
            state.alliances.remove(members)
            if members:
                fx.emit("dissolved", members=members)


def form(
    rules: WarSettings,
    state: State,
    named: Mapping[int, Sequence[int]],
    leavers: Sequence[int],
    fx: Effects,
) -> dict[tuple[int, int], Message]:
    """Runs each `ally` line once. Returns why each offer that came to nothing did so."""
    failed = {}
    for seat, others in named.items():
        for other in others:
            if other in state.allies(seat):
                continue
            newcomer, members = candidacy(state, seat, other)
            agreed = any(member in named.get(newcomer, ()) for member in members) and all(
                newcomer in named.get(member, ()) for member in members
            )
            if not agreed or other in leavers:
                failed[seat, other] = msg("Not everyone concerned agreed.")
            elif fault := entry_fault(rules, state, newcomer, members):
                failed[seat, other] = fault
            else:
                _enter(state, newcomer, members, fx)
    return {pair: why for pair, why in failed.items() if pair[1] not in state.allies(pair[0])}


def candidacy(world: World, seat: int, other: int) -> tuple[int, list[int]]:
    """Who would join whom, when `seat` names `other`."""
    newcomer, host = (other, seat) if world.alliance_of(seat) else (seat, other)
    return newcomer, world.alliance_of(host) or [host]


def entry_fault(
    rules: WarSettings, world: World, newcomer: int, members: Sequence[int]
) -> Message | None:
    """Why the newcomer cannot join these players, even if all agree."""
    if world.alliance_of(newcomer):
        return msg("A player can be in only one alliance.")
    if len(members) + 1 >= len(world.living()):
        return msg("An alliance cannot hold everyone still in.")
    if len(members) >= rules.largest_alliance(len(world.order)):
        return msg("The alliance would be too large.")
    board = rules.board
    reach = {
        near for each in world.lands(newcomer) for near in board.near_regions[board.region_of[each]]
    }
    if not any(board.region_of[each] in reach for seat in members for each in world.lands(seat)):
        return msg("Allies need land in the same or in bordering continents.")
    return None


def _enter(state: State, newcomer: int, members: list[int], fx: Effects) -> None:
    fx.emit("allied", seat=newcomer, members=list(members))
    others = [each for each in state.alliances if each != members]
    state.alliances = sorted([*others, sorted([*members, newcomer])])
