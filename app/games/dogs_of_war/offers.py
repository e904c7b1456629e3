"""Who is awaited, and what each seat may order."""

from collections.abc import Mapping, Sequence

from app.engine import Action, Mode, Offer, OneOf, Spread, Window
from app.games.dogs_of_war import words
from app.games.dogs_of_war.actions import Back, Buy, Choose, Pass, Push, Yield
from app.games.dogs_of_war.legality import Options
from app.games.dogs_of_war.muster import free_dogs
from app.games.dogs_of_war.outcome import pusher
from app.games.dogs_of_war.pieces import SOLDIERS
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, Screen, State
from app.i18n import Message, msg

LONGEST_LIST = 30
Offered = Offer | Message | None


def window_of(rules: DogsSettings, board: Board) -> Window | None:
    if board.stage == "over":
        return None
    seats = _awaited(rules, board)
    if not rules.classic:
        name = {"muster": "muster", "action": "day", "outcome": "night"}[board.stage]
        return Window(name, board.day, seats, clock=name)
    # Each action takes a space, so the last player left still gets a new window for each turn.
    taken = sum(post is not None for side in board.sides() for post in side.posts)
    step = taken * len(board.companies) + board.active
    return Window(board.stage, board.year, seats, clock="turn", step=step, live=True)


def _awaited(rules: DogsSettings, board: Board) -> tuple[int, ...]:
    if board.stage == "outcome":
        return () if (seat := pusher(board)) is None else (seat,)
    if rules.classic:
        return (board.active,)
    return tuple(
        seat
        for seat, company in enumerate(board.companies)
        if board.stage == "muster" or (company.captains and not company.passed)
    )


def offer(
    rules: DogsSettings,
    state: State,
    seat: int,
    kind: type[Action],
    mode: Mode,
    draft: Sequence[Action],
) -> Offered:
    board = state.board
    if mode is Mode.STANDING:
        may_queue = rules.classic and board.stage in ("muster", "action")
        return _action(rules, state, seat, kind, draft) if may_queue else None
    if board.stage == "over" or (mode is Mode.LIVE) != rules.classic:
        return None
    if board.stage == "outcome":
        return _outcome(board, seat, kind, draft)
    if rules.classic and seat != board.active:
        return msg("It is {who:player}'s turn.", who=board.active)
    if board.stage == "muster":
        return _muster(rules, state, seat, kind, draft)
    return _action(rules, state, seat, kind, None if rules.classic else draft)


def _muster(
    rules: DogsSettings, state: State, seat: int, kind: type[Action], draft: Sequence[Action]
) -> Offered:
    board = state.board
    if kind is Buy:
        return _buy(rules, state.screens[seat], draft)
    if kind is Choose:
        if board.companies[seat].dog:
            return msg("You already have a Dog of War.")
        named = [order.dog for order in draft if isinstance(order, Choose)]
        dogs = [dog for dog in free_dogs(board) if dog not in named]
        choice = OneOf(
            dogs,
            lambda dog: msg("{dog:dog} is already chosen.", dog=dog),
            {dog: words.dog_label(rules, dog) for dog in dogs},
        )
        return Offer(Choose, dog=choice)
    if kind is Yield:
        if seat != board.first or not board.may_yield:
            return msg("Only the first player may give the marker away, before the buying starts.")
        others = sorted(board.clockwise(seat)[1:])
        return Offer(Yield, player=OneOf(others, lambda _: msg("Name another player.")))
    return Offer(Pass) if kind is Pass and rules.classic else None


def _buy(rules: DogsSettings, screen: Screen, draft: Sequence[Action]) -> Offer:
    """The piles set no limit here, since their sizes would give away the others' hands."""
    prices = {kind: rules.soldiers[kind].price for kind in SOLDIERS}

    def cost(spread: Mapping[str, int]) -> int:
        return sum(count * prices.get(kind, 0) for kind, count in spread.items())

    def why(spread: Mapping[str, int]) -> Message:
        if cost(spread) <= left:
            return msg("Buy 1 or more of what is for sale: {kinds:soldier}.", kinds=list(limits))
        return msg(
            "That costs {cost}, and you have {left}.",
            cost=words.coins(cost(spread)),
            left=words.coins(left),
        )

    left = screen.coins - sum(cost(order.soldiers) for order in draft if isinstance(order, Buy))
    limits = {kind: left // price for kind, price in prices.items() if kind not in screen.sold_out}
    labels = {kind: words.soldier_label(rules, kind) for kind in SOLDIERS}
    return Offer(Buy, soldiers=Spread(limits, left, prices, why=why, labels=labels))


def _action(
    rules: DogsSettings,
    state: State,
    seat: int,
    kind: type[Action],
    ranked: Sequence[Action] | None,
) -> Offered:
    company = state.board.companies[seat]
    if kind not in (Back, Pass):
        return None
    if company.passed:
        return msg("You have passed for this Year.")
    if ranked and any(isinstance(order, Pass) for order in ranked):
        return msg("Nothing can follow a pass.")
    if kind is Pass:
        return Offer(Pass)
    if not company.captains:
        return msg("You have no captain left this Year.")
    if ranked and len(ranked) >= LONGEST_LIST:
        return msg("A ranked list holds at most {most} actions.", most=LONGEST_LIST)
    return Options(rules, state.board, seat, state.screens[seat], ranked).offer()


def _outcome(board: Board, seat: int, kind: type[Action], draft: Sequence[Action]) -> Offered:
    if seat != pusher(board):
        only = msg("Only {dog:dog} can push, where he fights.", dog="conqueror")
        return only if kind is Push else None
    if kind not in (Push, Pass):
        return None
    if draft:
        return msg("Give one order: push or pass.")
    if kind is Pass:
        return Offer(Pass)
    fields = OneOf(
        board.fields_of(seat),
        lambda field: msg("You have no captain on battlefield {field}.", field=field),
        {at: words.battle_label(at, battle) for at, battle in enumerate(board.battles, 1)},
    )
    return Offer(Push, battlefield=fields)
