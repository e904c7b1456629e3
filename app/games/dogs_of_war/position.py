"""A position into a state. Whatever it leaves out is dealt as in a new game."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from app.engine import Effects, Json, Refused, validated
from app.games.dogs_of_war import muster, supply
from app.games.dogs_of_war.actions import Back
from app.games.dogs_of_war.pieces import HOUSES, SOLDIERS
from app.games.dogs_of_war.position_keys import BattleKeys, PositionKeys, SeatKeys
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Battle, Board, Company, Post, Screen, Side, State
from app.i18n import Message, msg

STAND_IN = "arquebusier"
"""A hand that is not given holds one for each captain, so that a sandbox can be played."""


def from_position(
    rules: DogsSettings, position: Json, players: Sequence[str], fx: Effects
) -> State:
    keys = validated(PositionKeys, position)
    _known(keys.seats, players, msg("player"))
    _within("year", keys.year, 1, rules.years)
    seats = [keys.seats.get(name, SeatKeys()) for name in players]
    board = _board(rules, keys, seats, players, fx)
    named = {seat.support for seat in seats}
    unnamed = [house for house in sorted(board.houses) if house not in named]
    needed = sum(seat.support is None for seat in seats)
    dealt = iter(muster.draw_support(unnamed or sorted(board.houses), needed, fx))
    screens = [_screen(rules, board, seat, seat.support or next(dealt)) for seat in seats]
    state = State(board, screens, _deck(rules, keys, screens, fx))
    _check_supply(rules, state)
    for seat, given in enumerate(seats):
        if given.cards is None:
            spare = state.deck[len(keys.decks.tactics) :][: rules.numbers.tactics]
            del state.deck[len(keys.decks.tactics) : len(keys.decks.tactics) + len(spare)]
            screens[seat].cards = sorted(spare)
        if given.soldiers is None and board.stage == "action":
            count = min(board.companies[seat].captains, supply.pile(rules, state, STAND_IN))
            screens[seat].soldiers = [STAND_IN] * count
    return state


def _board(
    rules: DogsSettings,
    keys: PositionKeys,
    seats: Sequence[SeatKeys],
    players: Sequence[str],
    fx: Effects,
) -> Board:
    _once(seat.dog for seat in seats if seat.dog)
    houses: list[str] = [house for battle in keys.battles for house in battle.houses]
    _once(houses)
    battles = [_battle(rules, battle, at, players) for at, battle in enumerate(keys.battles)]
    if not battles:
        wanted = [*sorted(keys.houses), *(seat.support for seat in seats if seat.support)]
        wanted += [house for seat in seats for house in sorted(seat.shields)]
        houses = list(dict.fromkeys([*wanted, *HOUSES]))[: 2 * rules.battlefields(len(seats))]
        battles = muster.draw_battles(rules, houses, fx)
    _in_play(keys.houses, houses)
    _known(keys.houses.values(), rules.numbers.track, msg("track value"))
    values = {str(house): value for house, value in keys.houses.items()}
    track = {house: values.get(house, rules.numbers.track[0]) for house in sorted(houses)}
    usual = rules.numbers.captains[keys.year - 1]
    companies = [
        Company(each.dog, usual if each.captains is None else each.captains, each.passed, each.idle)
        for each in seats
    ]
    first = _seat(keys.first or players[0], players)
    opener = _seat(keys.opener or players[first], players)
    active = _seat(keys.active or players[opener], players)
    board = Board(companies, track, first, opener, active, keys.year, keys.day, keys.stage)
    board.may_yield = keys.may_yield and keys.stage == "muster"
    board.battles, board.discards = battles, list(keys.decks.discards)
    if rules.classic and keys.stage == "action":
        still_in = [seat for seat in board.clockwise(active) if not companies[seat].passed]
        board.active, board.stage = (still_in[0], "action") if still_in else (active, "outcome")
    return board


def _battle(rules: DogsSettings, keys: BattleKeys, at: int, players: Sequence[str]) -> Battle:
    tiles = keys.tiles or sorted(rules.tiles)[2 * at : 2 * at + 2]
    bonus = keys.bonus or sorted(rules.bonuses)[at]
    _known(tiles, rules.tiles, msg("tile"))
    _known([bonus], rules.bonuses, msg("victory bonus"))
    _within("marker", keys.marker, -rules.numbers.reach, rules.numbers.reach)
    sides = [
        Side(house, tile, [None] * len(rules.tiles[tile]))
        for house, tile in zip(keys.houses, tiles, strict=True)
    ]
    battle = Battle(sides, bonus, keys.marker)
    for post in sorted(keys.captains, key=lambda each: each.space is None):
        if post.house not in keys.houses:
            raise Refused(msg("{house:house} is not in this battle.", house=post.house))
        side, other = battle.facing(post.house)
        if not side.free():
            raise Refused(msg("{house:house} has no free space.", house=post.house))
        space = post.space or side.free()[0]
        _within("space", space, 1, len(side.posts))
        if side.posts[space - 1]:
            taken = msg("Space {space} of {house:house} is taken.", house=side.house, space=space)
            raise Refused(taken)
        seat = None if post.player is None else _seat(post.player, players)
        if seat in other.captains():
            raise Refused(msg("{name} cannot back both sides of a battle.", name=post.player))
        side.posts[space - 1] = Post(seat, tuple(post.soldiers))
    return battle


def _screen(rules: DogsSettings, board: Board, keys: SeatKeys, support: str) -> Screen:
    queued = [order for order in keys.queue if isinstance(order, Back)]
    _in_play([support, *keys.shields, *(order.house for order in queued)], board.houses)
    _known([order.tactic for order in queued if order.tactic], rules.tactics, msg("tactic"))
    for order in queued:
        if order.space is not None:
            side, _ = board.battle_of(order.house).facing(order.house)
            _within("space", order.space, 1, len(side.posts))
    return Screen(
        support,
        rules.numbers.coins + rules.numbers.income if keys.coins is None else keys.coins,
        keys.points,
        sorted(keys.soldiers or ()),
        sorted(keys.cards or ()),
        {house: count for house, count in keys.shields.items() if count},
        list(keys.queue),
        keys.sold_out,
    )


def _deck(
    rules: DogsSettings, keys: PositionKeys, screens: Sequence[Screen], fx: Effects
) -> list[str]:
    placed = Counter(keys.decks.tactics + keys.decks.discards)
    placed.update(card for screen in screens for card in screen.cards)
    _known(placed, rules.tactics, msg("tactic"))
    for card, count in placed.items():
        _within(card, count, 0, rules.tactics[card].copies)
    return keys.decks.tactics + fx.shuffle((Counter(rules.deck()) - placed).elements())


def _check_supply(rules: DogsSettings, state: State) -> None:
    for kind in SOLDIERS:
        most = rules.soldiers[kind].pile
        _within(kind, most - supply.pile(rules, state, kind), 0, most)
    for house in state.board.houses:
        most = rules.numbers.shields
        _within(f"shields.{house}", most - supply.shields_left(rules, state, house), 0, most)


def _seat(name: str, players: Sequence[str]) -> int:
    _known([name], players, msg("player"))
    return players.index(name)


def _known(names: Iterable[object], known: Collection[object], noun: Message) -> None:
    for name in names:
        if name not in known:
            raise Refused(msg("“{text}” is not a known {noun}.", text=name, noun=noun))


def _in_play(named: Iterable[str], houses: Collection[str]) -> None:
    for house in named:
        if house not in houses:
            raise Refused(msg("{house:house} is not in this game.", house=house))


def _once(names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise Refused(msg("“{text}” is given too often.", text=name))


def _within(key: str, value: int, low: int, high: int) -> None:
    if not low <= value <= high:
        raise Refused(
            msg(
                "{field}: choose from {low} to {high}, not {value}.",
                field=key,
                low=low,
                high=high,
                value=value,
            )
        )
