"""The card table: what lies where, with whatever this step is about at the top."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from app.engine import CardOrder
from app.engine.card_table import Area, CardTable, Stack
from app.games.fellowship import routes, tally
from app.games.fellowship.actions import Enter, Move, Place, Ride, Show, Stay
from app.games.fellowship.base_rules import attacks, hazard_queue, keying, site_phase
from app.games.fellowship.base_rules.combat_actions import Recall, Revoke
from app.games.fellowship.base_rules.company_actions import Claim
from app.games.fellowship.base_values import bearer, influence, modifiers, values
from app.games.fellowship.cards import HIDDEN, face, is_hazard
from app.games.fellowship.geography import atlas, codes_of
from app.games.fellowship.names import PILES, Names, company_label, joined, named
from app.games.fellowship.presenter import battle, combat_report, faces, in_play, journey, scores
from app.games.fellowship.presenter.signs import SIGNS
from app.games.fellowship.ring import PLACED
from app.games.fellowship.sides import HERO, MINION, SIDE_NAMES, SIDES
from app.games.fellowship.state import RING, Company, View
from app.games.fellowship.stats import SITE_CODES
from app.games.fellowship.table_actions import Discard, Draw, Reach, Roll, TurnSite, Undo
from app.games.fellowship.travel import unmoved
from app.i18n import Text, msg


def card_table(view: View, names: Names) -> CardTable:
    if view.step == "setup":
        return CardTable()
    moving = [line for each in unmoved(view) for line in journey.leaving_text(view, each)]
    return CardTable(
        [area for area in _areas(view, names) if area.stacks or area.lines or area.grid],
        [area for area in _at_hand(view, names) if area.stacks],
        [
            CardOrder(Undo, label=msg("Take back"), at_once=True),
            replace(faces.modifier(), label=msg("± Modifier")),
            *([] if view.base_rules else [CardOrder(Roll)]),
        ],
        journey.under_way(view) or [*_plans(view), *moving],
        needs_map=view.seat is not None and view.acts(view.seat, "movement"),
        signs=SIGNS,
    )


def _areas(view: View, names: Names) -> Iterator[Area]:
    is_counting = view.step in ("council", "over")
    if is_counting:
        yield scores.points(view)
    if attack := attacks.current(view):
        yield battle.area(view, names, attack)
    yield _waiting(view, names)
    yield _modifiers(view, names)
    facing = view.encounter.company if view.encounter else None
    first = view.seat if is_counting else view.active
    for company in sorted(
        view.companies, key=lambda c: (c.id != facing, c.owner != first, c.owner != view.seat)
    ):
        yield _company(view, names, company)
    yield from _on_offer(view, names, is_own=False)
    for side in (*SIDES, None):
        yield _others(view, names, side, attack.piece if attack else None)
    yield scores.plots(view)
    if not is_counting:
        yield scores.points(view)


def _company(view: View, names: Names, company: Company) -> Area:
    own = view.seat == company.owner
    site = journey.site_card(view, names, company.site, company.owner)
    enter = CardOrder(Enter, "company", company.id, at_once=True, weight="urged")
    by_hand = [
        CardOrder(TurnSite, "site", company.site, at_once=True, weight="folded"),
        CardOrder(Reach, "company", company.id, weight="folded"),
    ]
    members = [in_play.stack_of(view, names, each) for each in in_play.in_order(view, company.id)]
    is_planned = any(plan.company == company.id for plan in view.turn.moves)
    orders = [
        CardOrder(
            Move, "company", company.id, msg("Move"), weight="plain" if is_planned else "urged"
        ),
        CardOrder(Ride, "company", company.id),
        CardOrder(Stay, "company", company.id, msg("Stay")),
        enter,
    ]
    if company.id == RING:
        orders.append(CardOrder(Show))
    holder = bearer.bearer(view)
    if holder and holder.company == company.id:
        orders.append(CardOrder(Claim, weight="urged"))
    return Area(
        company_label(company.id),
        [Stack(replace(site, orders=[enter, *by_hand] if own else [])), *members],
        list(_company_lines(view, names, company)),
        orders if own else [],
        company.owner,
        lead=list(_company_lead(view, company)),
    )


def _company_lead(view: View, company: Company) -> Iterator[Text]:
    encounter = view.encounter
    if encounter and encounter.company == company.id:
        yield from journey.under_way(view)
        yield msg("Hazards played: {used} of {limit}.", used=encounter.used, limit=encounter.limit)
    else:
        yield from _plans(view, company.id)
        yield from journey.leaving_text(view, company)
    if view.step == "site" and company.owner == view.active:
        yield from journey.site_notes(view, company.site, company.owner)
        if view.base_rules and company.may_enter and site_phase.is_spent(view, company):
            yield site_phase.NOBODY_UNTAPPED
    if company.id == RING and view.shown and not encounter:
        regions = [each.region for each in view.shown]
        yield msg("Shown: {regions:territory}.", regions=regions)


def _playable_hazards(view: View) -> list[str]:
    """On a phone, those in the hand lie out of sight behind the face-up ones."""
    seat = view.seat
    if seat is None or not (view.base_rules and view.acts(seat, "hazards", "hand-on")):
        return []
    held = hazard_queue.at_hand(view, seat) if hazard_queue.room(view, seat) else []
    return [
        card
        for card in held
        if is_hazard(card) and (not keying.is_keyed(view, card) or keying.keys(view, seat, card))
    ]


def _company_lines(view: View, names: Names, company: Company) -> Iterator[Text]:
    is_facing = view.encounter and view.encounter.company == company.id
    if is_facing and (playable := _playable_hazards(view)):
        yield msg("You can play: {cards}.", cards=list(names.counted(playable).values()))
    if company.id == RING and not company.entered and not view.encounter:
        yield msg("The Ring company must enter a site in its region before it leaves.")
    if (holder := bearer.bearer(view)) and holder.company == company.id:
        yield msg(
            "{card} bears the Ring. Corruption points: {n}.",
            card=names.label(holder.card),
            n=values.corruption_points(view, holder).total,
        )
    if view.base_rules and view.seat == company.owner and view.acts(company.owner, "organization"):
        used, limit = influence.general(view, company.owner)
        yield msg("General influence: {used} of {limit} used.", used=used, limit=limit)


def _plans(view: View, company: str | None = None) -> Iterator[Text]:
    """A view holds only the viewer's own."""
    for plan in view.turn.moves:
        if company not in (None, plan.company):
            continue
        if plan.site is None:
            yield msg("Your secret plan: stay.")
            continue
        path = journey.planned_path(view, plan)
        goal = msg("Your secret plan: move to {site:site}.", site=plan.site)
        yield joined([goal, *([journey.path_text(path)] if path else [])], " ")


def _waiting(view: View, names: Names) -> Area:
    queue = view.seats[view.seat].queue if view.seat is not None else []
    cards = [
        replace(
            faces.printed(view, names, each.card),
            orders=[CardOrder(Recall, "card", face(each.card).id, at_once=True), faces.modifier()],
            is_held=False,
        )
        for each in queue
    ]
    return Area(msg("Waiting hazards"), [*map(Stack, cards)], owner=view.seat)


def _modifiers(view: View, names: Names) -> Area:
    declared = (modifiers.described(view, each) for each in view.modifiers)
    lines = [combat_report.modifier_text(each, names) for each in declared]
    return Area(msg("Modifiers"), lines=lines, orders=[CardOrder(Revoke)])


def _others(view: View, names: Names, side: int | None, attacker: str | None) -> Area:
    """What a side has in play outside its companies, and what it has stored or killed."""
    loose = [p for p in view.pieces if p.owner == side and not (p.company or p.on)]
    stacks = [in_play.stack_of(view, names, each) for each in loose if each.id != attacker]
    if side is None:
        return Area(msg("Other cards in play"), stacks)
    stacks += [
        Stack(replace(faces.printed(view, names, card), status=PILES["stored"]))
        for card in view.seats[side].piles["stored"]
    ]
    return Area(SIDE_NAMES[side], stacks, owner=side)


def _laid(view: View, names: Names, cards: Sequence[str], place: str) -> list[Stack]:
    return [*map(Stack, faces.held(view, names, cards, place))]


def _on_offer(view: View, names: Names, is_own: bool) -> Iterator[Area]:
    """The face-up hazards, which lie with the hand of a player who can use them now."""
    plays = view.seat in view.awaited and view.seat != view.active and view.encounter is not None
    if is_own == (plays and view.seat == MINION) and view.encounter:
        cards = _laid(view, names, view.encounter.turned_up, "turned-up")
        yield Area(msg("Turned-up hazards"), cards if is_own else _only_shown(cards))
    if is_own == (plays and view.seat is not None and hazard_queue.uses_row(view, view.seat)):
        cards = _laid(view, names, view.row, "row")
        yield Area(msg("Face-up row"), cards if is_own else _only_shown(cards))


def _only_shown(stacks: Sequence[Stack]) -> list[Stack]:
    return [
        Stack(replace(each.card, is_held=False, orders=each.card.orders[-1:])) for each in stacks
    ]


def _best_fitting(view: View) -> list[str]:
    """A pile for the region: creatures that could be keyed there, then events, then the rest."""
    ring, region = view.company(RING), view.shown[view.piling].region
    trail = tuple(dict.fromkeys([ring.region if ring else region, region]))
    path = codes_of(routes.site_path(view, HERO, trail))
    kinds = {view.site_stats(site.id, HERO).type for site in atlas().sites_in[region]}

    def rank(card: str) -> int:
        stats = view.stats(card)
        if any(all(path.count(c) >= key.count(c) for c in key) for key in stats.keying):
            return 0
        if any(SITE_CODES.get(key) in kinds for key in stats.keying):
            return 1
        return 3 if stats.attack else 2

    return sorted(view.drawn, key=rank)[:PLACED]


def _at_hand(view: View, names: Names) -> Iterator[Area]:
    if (seat := view.seat) is None:
        return
    if view.drawn and HIDDEN not in view.drawn:
        fitting = {"cards": [face(card).id for card in _best_fitting(view)]}
        placings = [
            CardOrder(
                Place, label=msg("Place the best"), given=fitting, at_once=True, weight="urged"
            ),
            CardOrder(Place, label=msg("Choose")),
        ]
        drawn = _laid(view, names, view.drawn, "drawn")
        yield Area(named("territory", view.shown[view.piling].region), drawn, orders=placings)
    yield from _on_offer(view, names, is_own=True)
    held, size = view.hand(seat), tally.hand_size(view, seat)
    orders = []
    if view.acts(seat, "piles", "adjust", "end") and not view.drawn and len(held) != size:
        is_over = len(held) > size
        discard = CardOrder(Discard, label=msg("Discard"), weight="urged")
        orders.append(discard if is_over else CardOrder(Draw, given={"count": size - len(held)}))
    title = msg("Hand: {held} of {n}", held=len(held), n=size)
    yield Area(title, _laid(view, names, held, "hand"), orders=orders)
