"""A piece's numbers now, each as a sum that a report can print."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from app.games.fellowship import plot
from app.games.fellowship.cards import has
from app.games.fellowship.numbers import ONE_RING
from app.games.fellowship.sides import MINION, OPPOSED_ALIGNMENT
from app.games.fellowship.state import Modifier, Piece, Table
from app.games.fellowship.stats import Bonus
from app.i18n import Message, Text, msg

LABELS: dict[str, Message] = {
    "prowess": msg("prowess"),
    "body": msg("body"),
    "direct-influence": msg("direct influence"),
    "by-hand": msg("set by hand"),
    "modifier": msg("modifier"),
    "roll": msg("roll"),
    "strikes": msg("strikes"),
    "tapped": msg("tapped"),
    "wounded": msg("wounded"),
    "wounded-before": msg("already wounded"),
    "untapped": msg("to stay untapped"),
    "excess": msg("excess strikes"),
    "support": msg("support"),
    "redoubled-force": msg("Redoubled Force"),
    "scimitars-of-steel": msg("Scimitars of Steel"),
    "ringwraith": msg("with a Ringwraith"),
    "followers": msg("followers"),
    "race": msg("race"),
    **{key: plot.PLOTS[key].label for key in (plot.BANE, plot.STORMCROW, plot.BALANCE)},
}
"""What a term that comes from no card is called."""


@dataclass(frozen=True, slots=True)
class Term:
    amount: int
    label: str = "modifier"
    """A key of `LABELS`."""
    card: str = ""
    """The card that gives it, whose name then stands for the label."""


@dataclass(frozen=True, slots=True)
class Sum:
    terms: tuple[Term, ...] = ()

    @property
    def total(self) -> int:
        return sum(term.amount for term in self.terms)

    def plus(self, amount: int, label: str = "modifier", card: str = "") -> "Sum":
        """A term of 0 is left out."""
        return Sum((*self.terms, Term(amount, label, card))) if amount else self

    def capped(self, amount: int, maximum: int | None, card: str) -> "Sum":
        """Adds no more than reaches the maximum."""
        if maximum is not None and amount > 0:
            amount = max(0, min(amount, maximum - self.total))
        return self.plus(amount, card=card)

    def to_data(self) -> list[dict[str, Any]]:
        """For an event."""
        return [{"amount": t.amount, "label": t.label, "card": t.card} for t in self.terms]

    @classmethod
    def from_data(cls, data: Iterable[Mapping[str, Any]]) -> Self:
        return cls(tuple(Term(**term) for term in data))

    def text(self, name_of: Callable[[str], Text]) -> Text:
        """Like "6 (prowess) + 2 (Old blade) − 1 (tapped)"."""
        joined: Text = ""
        for at, term in enumerate(self.terms):
            sign = (" − " if at else "−") if term.amount < 0 else " + " * bool(at)
            label = name_of(term.card) if term.card else LABELS[term.label]
            values = {"before": joined, "n": f"{sign}{abs(term.amount)}", "label": label}
            joined = Message("{before}{n} ({label})", values)
        return joined or "0"


def borne(table: Table, piece: Piece) -> list[Piece]:
    return [each for each in table.pieces if each.on == piece.id]


def companions(table: Table, piece: Piece) -> list[Piece]:
    members = table.members(piece.company) if piece.company else []
    return [each for each in members if each.id != piece.id]


def is_foreign(table: Table, item: Piece) -> bool:
    """The Hero's minion items and the Minion's hero items give half their points and no bonus."""
    opposed = OPPOSED_ALIGNMENT.get(item.owner)
    return has(item.card, "item") and table.stats(item.card).alignment == opposed


def prowess(table: Table, piece: Piece, against: Collection[str] | None = None) -> Sum:
    """Against these races. Being tapped or wounded counts in a strike, not here."""
    return _value(table, piece, "prowess", table.stats(piece.card).prowess, against or ())


def body(table: Table, piece: Piece, against: Collection[str] | None = None) -> Sum:
    return _value(table, piece, "body", table.stats(piece.card).body or 0, against or ())


def direct_influence(table: Table, piece: Piece, against: Collection[str] | None = None) -> Sum:
    """All of it, whatever its followers use."""
    printed = table.stats(piece.card).direct_influence
    value = _value(table, piece, "direct-influence", printed, against or ())
    if table.stats(piece.card).avatar and piece.owner != MINION and plot.STORMCROW in table.plots:
        return value.plus(-4, plot.STORMCROW)
    return value


def corruption_points(table: Table, piece: Piece) -> Sum:
    points = Sum()
    for each in borne(table, piece):
        points = points.plus(table.stats(each.card).corruption, card=each.card)
    for other in companions(table, piece):
        for each in borne(table, other):
            points = points.plus(table.stats(each.card).company_corruption, card=each.card)
    points = points.plus(piece.corruption, "by-hand")
    return _with_plots(table, piece, modified(points, modifiers_on(table, piece, "corruption")))


def _with_plots(table: Table, piece: Piece, points: Sum) -> Sum:
    sources, plots = [], table.plots
    for term in points.terms:
        is_palantir = piece.owner != MINION and "palantir" in table.stats(term.card).keywords
        added = term.amount if is_palantir and plot.BANE in plots else 0
        points = points.plus(added, plot.BANE)
        sources.append(term.amount + added)
    if plot.BALANCE in plots:
        return points.plus(min((each for each in sources if each > 0), default=0), plot.BALANCE)
    return points


def check_modifier(table: Table, piece: Piece) -> Sum:
    """What a character adds to the roll of a corruption check, before support."""
    added = Sum()
    for each in (piece, *borne(table, piece)):
        added = added.plus(table.stats(each.card).check_modifier, card=each.card)
    if any(has(each.card, "ringwraith") for each in companions(table, piece)):
        added = added.plus(2, "ringwraith")
    return modified(added, modifiers_on(table, piece, "check"))


def modifiers_on(
    table: Table, piece: Piece, stat: str, against: Collection[str] = ()
) -> list[Modifier]:
    """Those declared on the piece or on its whole company."""
    return [
        each
        for each in table.modifiers
        if each.stat == stat
        and each.target in (piece.id, piece.company)
        and (not each.against or each.against in against)
    ]


def modified(value: Sum, modifiers: Iterable[Modifier]) -> Sum:
    for each in modifiers:
        value = value.capped(each.amount, each.maximum, each.source)
    return value


def in_use(table: Table, piece: Piece) -> list[Piece]:
    """The borne cards that give bonuses: of each kind of gear, only the strongest."""
    usable = [each for each in borne(table, piece) if not is_foreign(table, each)]
    best: dict[str, Piece] = {}
    for each in sorted(usable, key=lambda item: -sum(b.amount for b in _fit(table, piece, item))):
        best.setdefault(table.stats(each.card).gear or f"#{each.id}", each)
    return [each for each in usable if each in best.values()]


def _fit(table: Table, piece: Piece, item: Piece) -> list[Bonus]:
    skills = table.stats(piece.card).skills
    return [b for b in table.stats(item.card).bonuses if not b.skill or b.skill in skills]


def _applying(bonuses: Sequence[Bonus], against: Collection[str]) -> list[Bonus]:
    opposed = [each for each in bonuses if set(each.against) & set(against)]
    return opposed[:1] or [each for each in bonuses if not each.against]


def _value(table: Table, piece: Piece, stat: str, printed: int, against: Collection[str]) -> Sum:
    given: list[tuple[int, int | None, str]] = []
    # A lasting modifier from an item's own text corrects what the server read there.
    corrected = {
        each.source
        for each in modifiers_on(table, piece, stat, against)
        if each.duration == "in-play"
    }
    for item in (each for each in in_use(table, piece) if each.card not in corrected):
        for bonus in _applying([b for b in _fit(table, piece, item) if b.stat == stat], against):
            is_doubling = item.card == ONE_RING and stat == "prowess"
            given.append((bonus.amount, 2 * printed if is_doubling else bonus.maximum, item.card))
    value = Sum((Term(printed, stat),))
    # The lowest maximum goes first, which is the order that the owner would choose.
    for amount, maximum, card in sorted(given, key=lambda each: 99 if each[1] is None else each[1]):
        value = value.capped(amount, maximum, card)
    return modified(value, modifiers_on(table, piece, stat, against))
