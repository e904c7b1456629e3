"""Organization, and the Council's corruption checks."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from app.engine import Action
from app.games.fellowship.base_rules import council, organization, playing
from app.games.fellowship.base_rules.company_actions import Check, Deposit, Follow, Recruit
from app.games.fellowship.base_rules.corruption import helpers_of
from app.games.fellowship.base_rules.organization import Entry
from app.games.fellowship.base_values import influence, moving, points, values
from app.games.fellowship.base_values.characters import characters_of, is_of
from app.games.fellowship.bot.worth import council_risk, failing, service, stake, time_left
from app.games.fellowship.cards import face, has
from app.games.fellowship.geography import is_own_haven, own_havens
from app.games.fellowship.sides import FALLEN
from app.games.fellowship.state import RING, Company, Piece, View
from app.games.fellowship.table_actions import Join, Play

FORGE = "secret-forge"


def organize(view: View, seat: int) -> Iterator[list[Action]]:
    if not view.base_rules:
        return
    if seat == FALLEN and FORGE in view.hand(seat):
        yield [Play(card=FORGE)]
    yield from _split(view, seat)
    yield from _recruit(view, seat)
    yield from _make_followers(view, seat)
    yield from _store(view, seat)


def _split(view: View, seat: int) -> Iterator[list[Action]]:
    """Leaves behind the one character who keeps a company in its havens."""
    for company in view.companies_of(seat):
        members = view.members(company.id)
        if company.id == RING or len(members) < 2 or not moving.fault_abroad(view, company):
            continue
        for piece in sorted(members, key=lambda each: stake(view, each)):
            rest = replace(view, pieces=[each for each in view.pieces if each is not piece])
            if not moving.fault_abroad(rest, company):
                yield [Join(piece=piece.id)]


def recruits(view: View, seat: int) -> list[str]:
    """The characters in hand, the best first. A Ringwraith needs a mode, which is card text."""
    cards = playing.held(view, seat, Recruit).values()
    able = [card for card in cards if not is_of(view, card, "ringwraith")]
    return sorted(able, key=lambda card: -recruit_worth(view, seat, card))


def recruit_worth(view: View, seat: int, card: str) -> float:
    return points.worth(view, seat, card) + service(view) * (0.5 + view.stats(card).avatar)


def _can_stay(view: View, seat: int, card: str, entry: Entry) -> bool:
    """Whether influence covers the newcomer, and its company can still travel."""
    company = view.company(entry.company or "")
    newcomer = Piece("", card, seat, entry.company or "new", follows=entry.leader)
    after = replace(view, pieces=[*view.pieces, newcomer])
    if influence.shortfall(after, seat):
        return False
    return not moving.fault_abroad(after, company) if company else not view.companies_of(seat)


def _entries(view: View, seat: int, card: str) -> Iterator[Entry]:
    return (e for e in organization.entries(view, seat, card) if _can_stay(view, seat, card, e))


def _recruit(view: View, seat: int) -> Iterator[list[Action]]:
    for card in recruits(view, seat):
        for entry in _entries(view, seat, card):
            site = None if entry.company else entry.site
            yield [
                Recruit(card=face(card).id, company=entry.company, site=site, leader=entry.leader)
            ]


def musters(view: View, company: Company) -> dict[str, float]:
    """The sites where a character in hand could join the company next turn, with its worth."""
    seat, found = company.owner, dict[str, float]()
    turn = replace(view.turn, has_changed_character=False)
    for card in recruits(view, seat) if time_left(view) else ():
        for site in dict.fromkeys((*view.stats(card).home_sites, *own_havens(seat))):
            there = replace(view, companies=[replace(company, site=site)], turn=turn)
            there.pieces = [p for p in view.pieces if p.company in (None, company.id)]
            if site not in found and any(_entries(there, seat, card)):
                found[site] = recruit_worth(view, seat, card) * 0.7
    return found


def _make_followers(view: View, seat: int) -> Iterator[list[Action]]:
    """Only for want of general influence, since followers use up what factions need."""
    used, limit = influence.general(view, seat)
    needed = min((view.stats(card).mind for card in recruits(view, seat)), default=0)
    if used + needed <= limit:
        return
    for piece in sorted(
        influence.under_general(view, seat), key=lambda p: -influence.mind(view, p)
    ):
        for leader in organization.leaders_for(view, piece):
            yield [Follow(piece=piece.id, leader=leader)]


def _store(view: View, seat: int) -> Iterator[list[Action]]:
    """An item is safe in store, if the check is less of a risk than the Council's."""
    for company in view.companies_of(seat):
        for holder in view.members(company.id) if is_own_haven(company.site, seat) else ():
            for item in (each for each in values.borne(view, holder) if has(each.card, "item")):
                saved = council_risk(view, holder) - council_risk(view, holder, without=item.id)
                missed = bool(view.stats(item.card).bonuses) * time_left(view)
                if saved > failing(view, holder) * stake(view, holder) + missed:
                    yield [Deposit(piece=item.id)]


def face_council(view: View, seat: int) -> Iterator[list[Action]]:
    """Each untapped character helps the companion for whom one more saves most."""
    waiting = [each for each in council.unchecked(view, seat) if view.has_stats(each.card)]
    helped: Counter[str] = Counter()
    helpers: dict[str, list[str]] = {}

    def saving(piece: Piece) -> float:
        before, after = (failing(view, piece, helped[piece.id] + n) for n in (0, 2))
        return (before - after) * stake(view, piece)

    for helper in characters_of(view, seat) if view.base_rules else ():
        needy = [each for each in waiting if helper in helpers_of(view, each) and saving(each) > 0]
        if needy:
            piece = max(needy, key=saving)
            helped[piece.id] += 1
            helpers.setdefault(piece.id, []).append(helper.id)
    for piece_id, _ in helped.most_common(1):
        yield [Check(piece=piece_id, helpers=helpers[piece_id])]
