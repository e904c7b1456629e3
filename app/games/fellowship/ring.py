"""The Ring company's shown regions, with the Hero's stakes and the Minion's piles."""

from collections.abc import Sequence

from app.engine import Effects
from app.games.fellowship import piles
from app.games.fellowship.cards import pull
from app.games.fellowship.geography import around, atlas
from app.games.fellowship.sides import HERO, MINION
from app.games.fellowship.state import RING, Shown, Table

DRAWN, PLACED = 10, 7


def must_show(table: Table) -> bool:
    return table.active == HERO and table.company(RING) is not None


def showable(table: Table) -> list[str]:
    company = table.company(RING)
    return [r for r in around(company.region) if atlas().sites_in[r]] if company else []


def numbers_left(table: Table) -> list[int]:
    return [n for n in (1, 2, 3) if n not in table.numbers_used]


def numbers_open(table: Table) -> list[int]:
    """Where too few regions border for any number left, showing them all counts as the lowest."""
    most = len(showable(table))
    return [n for n in numbers_left(table) if n <= most] or [most]


def show(table: Table, regions: Sequence[str], fx: Effects) -> None:
    left = numbers_left(table)
    number = len(regions) if len(regions) in left else left[0]
    table.numbers_used = [] if len(left) == 1 else sorted([*table.numbers_used, number])
    table.shown, table.piling = [Shown(region) for region in regions], 0
    fx.emit("shown", who=HERO, regions=list(regions))
    hand = table.hand(HERO)
    for each in table.shown[: len(hand)]:
        each.stake = [hand.pop(fx.pick(range(len(hand))))]
        fx.emit("staked", to=[HERO], who=HERO, card=each.stake[0], region=each.region)


def draw_for_pile(table: Table, fx: Effects) -> None:
    table.drawn = piles.take_top(table, MINION, "hazards", DRAWN, fx)
    fx.emit("drew", who=MINION, n=len(table.drawn), pile="hazards")
    fx.emit("received", to=[MINION], who=MINION, cards=list(table.drawn))


def place(table: Table, card_ids: Sequence[str], fx: Effects) -> None:
    """The rest of the ten join the Minion's hand."""
    under = table.shown[table.piling]
    under.hazards, under.piled = [pull(table.drawn, card_id) for card_id in card_ids], True
    table.hand(MINION).extend(table.drawn)
    table.drawn = []
    fx.emit("placed", who=MINION, n=len(card_ids), region=under.region)


def choose(table: Table, region: str | None, fx: Effects) -> list[str]:
    """Turns up the hazards under the region that the company is in, and discards the others."""
    turned_up: list[str] = []
    for each in table.shown:
        if each.region == region:
            turned_up, each.hazards = each.hazards, []
        piles.discard_all(table, MINION, each.hazards)
    if turned_up:
        fx.emit("turned-up", cards=list(turned_up), region=region)
    return turned_up


def settle_stakes(table: Table, fx: Effects) -> None:
    company = table.company(RING)
    reached = company.region if company and company.may_enter else None
    for each in table.shown:
        if not each.stake:
            continue
        if each.region == reached or len(table.shown) == 1:
            table.hand(HERO).extend(each.stake)
            fx.emit("stake-returned", who=HERO, region=each.region)
        else:
            piles.discard_all(table, HERO, each.stake)
            fx.emit("stake-lost", who=HERO, region=each.region)
    table.shown, table.piling = [], 0
