"""The bots, by name."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import groupby
from random import Random
from typing import Any

from app.engine import Action, AnyGame, Desk, Game, Mode, Offer, Refused, Viewer
from app.i18n import msg

EXPERT = "expert"
"""Only some games have this bot, and it is too slow to run under a lock."""
LONGEST_DRAFT = 100
Appeals = dict[type[Action], float]


def bots_of(kind: type[AnyGame]) -> list[str]:
    return [*BOTS] if kind.expert_orders is Game.expert_orders else [*BOTS, EXPERT]


def require_bot(name: str, kind: type[AnyGame]) -> None:
    """Raises `Refused` unless the game has a bot of this name."""
    if name in bots_of(kind):
        return
    if name == EXPERT:
        raise Refused(
            msg("{game} has no expert bot. Its bots are {bots}.", game=kind.title, bots=list(BOTS))
        )
    raise Refused(msg("“{text}” is not a known {noun}.", text=name, noun=msg("bot")))


def decide(
    name: str, game: AnyGame, state: Any, seat: int, mode: Mode, rng: Random
) -> list[Action]:
    """The bot's orders. When live, an empty list means that it has finished."""
    if name not in BOTS:
        require_bot(name, type(game))
    offers = game.draft_offers(state, seat, mode)

    def offer(kind: type[Action], draft: Sequence[Action]) -> Offer | None:
        found = offers(kind, draft)
        return found if isinstance(found, Offer) else None

    desk = Desk(seat, mode, game.actions, lambda: game.view(state, Viewer(seat)), offer, rng)
    return game.expert_orders(desk) if name == EXPERT else BOTS[name](game, desk)


def _random(game: AnyGame, desk: Desk[Any]) -> list[Action]:
    return _draw(desk, _ranks(game, False))


def _caretaker(game: AnyGame, desk: Desk[Any]) -> list[Action]:
    return _draw(desk, _ranks(game, True))


def _smart(game: AnyGame, desk: Desk[Any]) -> list[Action]:
    orders = game.smart_orders(desk)
    return _random(game, desk) if orders is None else orders


BOTS: dict[str, Callable[[AnyGame, Desk[Any]], list[Action]]] = {
    "random": _random,
    "caretaker": _caretaker,
    "smart": _smart,
}
"""Those that every game has."""


@lru_cache(maxsize=64)
def _ranks(game: AnyGame, only_defensive: bool) -> list[Appeals]:
    kinds = game.actions
    wanted = [kind for kind in kinds if kind.appeal > 0 and (kind.defensive or not only_defensive)]
    wanted.sort(key=game.rank)
    ranks = groupby(wanted, key=game.rank)
    return [{kind: float(kind.appeal) for kind in group} for _, group in ranks]


def _draw(desk: Desk[Any], ranks: list[Appeals]) -> list[Action]:
    """Rank by rank, so that each order is drawn after those that are checked before it."""
    draft: list[Action] = []
    longest = 1 if desk.mode is Mode.LIVE else LONGEST_DRAFT
    for kinds in ranks:
        while len(draft) < longest and (order := _next_order(desk, kinds, draft)):
            draft.append(order)
            if order.replaces:
                kinds = {kind: appeal for kind, appeal in kinds.items() if kind is not type(order)}
    return draft


def _next_order(desk: Desk[Any], kinds: Appeals, draft: list[Action]) -> Action | None:
    """Picks a kind by its appeal, or stops. Only the kind picked has its offer built."""
    left, rng = kinds, desk.rng
    while left:
        point = rng.random() * (1.0 + sum(left.values()))
        for kind in left:
            point -= left[kind]
            if point < 0.0:
                break
        else:
            return None
        offer = desk.offer(kind, draft)
        if offer and (order := offer.draw(rng)):
            return order
        if left is kinds:
            left = kinds.copy()
        del left[kind]
    return None
