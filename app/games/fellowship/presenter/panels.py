"""The table in words: hands, piles, companies and the cards in play."""

from collections import Counter
from collections.abc import Iterator, Sequence

from app.engine import Panel, Table
from app.games.fellowship import doubles, piles, plot, tally
from app.games.fellowship.cards import HIDDEN, face
from app.games.fellowship.geography import atlas
from app.games.fellowship.names import PILES, SOURCE_NAMES, Names, company_label
from app.games.fellowship.presenter.report import modifiers
from app.games.fellowship.sides import SIDE_NAMES, SIDES
from app.games.fellowship.state import RING, SOURCES, Company, Piece, View
from app.i18n import Message, Text, msg

REGION_TYPES = {
    "wilderness": msg("Wilderness"),
    "border": msg("Border-land"),
    "free": msg("Free-domain"),
    "shadow": msg("Shadow-land"),
    "dark": msg("Dark-domain"),
    "coastal": msg("Coastal Sea"),
}
SITE_TYPES = {
    "haven": msg("Haven"),
    "free-hold": msg("Free-hold"),
    "border-hold": msg("Border-hold"),
    "ruins-and-lairs": msg("Ruins & Lairs"),
    "shadow-hold": msg("Shadow-hold"),
    "dark-hold": msg("Dark-hold"),
}


def _noted(name: Text, notes: Sequence[Text]) -> Text:
    return Message("{name} ({notes})", {"name": name, "notes": notes}) if notes else name


def _entry(name: Text, value: object) -> Message:
    return Message("{name}: {value}", {"name": name, "value": value})


def _named(kind: str, value: object) -> Message:
    return Message(f"{{id:{kind}}}", {"id": value})


class Panels:
    def __init__(self, view: View, names: Names) -> None:
        self.view, self.names = view, names

    def all(self) -> list[Panel]:
        view = self.view
        found = [*self._move(), *self._ring(), *self._hands()]
        if view.row:
            found.append(Panel(msg("Face-up row"), self._with_text(view.row)))
        found += map(self._company, view.companies)
        found += [*self._table(), *self._plot(), *self._points(), *self._piles()]
        return [panel for panel in found if panel.lines or panel.table]

    def _counted(self, cards: Sequence[str]) -> list[Text]:
        return [self._copies(card, n) for card, n in sorted(Counter(cards).items())]

    def _copies(self, card: str, n: int) -> Text:
        label = self.names.label(card)
        return label if n == 1 else Message("{n} × {card}", {"n": n, "card": label})

    def _with_text(self, cards: Sequence[str]) -> list[Text]:
        counted = sorted(Counter(cards).items())
        return [self._explained(self._copies(card, n), card) for card, n in counted]

    def _explained(self, label: Text, card: str) -> Text:
        text = self.names.text(card)
        return Message("{name} — {text}", {"name": label, "text": text}) if text else label

    def _own_sides(self) -> list[int]:
        return [side for side in SIDES if self.view.sees_all or self.view.seat == side]

    def _title(self, title: Message, side: int) -> Message:
        return _entry(SIDE_NAMES[side], title) if self.view.sees_all else title

    def _hands(self) -> Iterator[Panel]:
        view = self.view
        if view.drawn and HIDDEN not in view.drawn:
            yield Panel(msg("Drawn for this region"), self._with_text(view.drawn), private=True)
        for side in self._own_sides():
            if searched := view.seats[side].searching:
                cards = self._counted(piles.pile(view, side, searched))
                yield Panel(msg("Searching: {pile:pile}", pile=searched), cards, private=True)
            title = self._title(PILES["hand"], side)
            yield Panel(title, self._with_text(view.hand(side)), private=True)

    def _move(self) -> Iterator[Panel]:
        if not (encounter := self.view.encounter):
            return
        lines: list[Text] = [
            msg("Hazards played: {used} of {limit}.", used=encounter.used, limit=encounter.limit)
        ]
        if encounter.path:
            path = [
                _noted(_named("territory", region), [REGION_TYPES[atlas().regions[region].type]])
                for region in encounter.path
            ]
            lines.append(msg("Site path: {path}.", path=path))
        yield Panel(
            msg("Hazards against {company}", company=company_label(encounter.company)), lines
        )
        yield Panel(msg("Turned-up hazards"), self._with_text(encounter.turned_up))

    def _ring(self) -> Iterator[Panel]:
        lines: list[Text] = []
        for each in self.view.shown:
            under = [*each.stake, *each.hazards]
            cards = self._counted([card for card in under if card != HIDDEN])
            if HIDDEN in under:
                cards.append(msg("{n} face down", n=under.count(HIDDEN)))
            name = _named("territory", each.region)
            lines.append(_entry(name, cards) if cards else name)
        is_private = any(c != HIDDEN for s in self.view.shown for c in (*s.stake, *s.hazards))
        yield Panel(msg("Shown regions"), lines, private=is_private)

    def _piece(self, piece: Piece) -> Text:
        notes: list[Text] = [piece.id] if piece.id != face(piece.card).id else []
        if piece.site:
            notes.append(_named("site", piece.site))
        if piece.hidden and piece.card != HIDDEN:
            notes.append(msg("face down"))
        if piece.tapped:
            notes.append(msg("wounded") if piece.wounded else msg("tapped"))
        if piece.corruption:
            notes.append(msg("corruption {n}", n=piece.corruption))
        label = _noted(self.names.label(piece.card), notes)
        borne = [self._piece(each) for each in self.view.pieces if each.on == piece.id]
        return msg("{card} with {borne}", card=label, borne=borne) if borne else label

    def _company(self, company: Company) -> Panel:
        view = self.view
        notes = [
            _named("territory", company.region),
            SITE_TYPES[atlas().sites[company.site].version(company.owner).type],
        ]
        if company.site in view.seats[company.owner].tapped_sites:
            notes.append(msg("tapped"))
        lines: list[Text] = [
            msg(
                "{who:player}, at {site}. Hazard limit: {n}.",
                who=company.owner,
                site=_noted(_named("site", company.site), notes),
                n=tally.hazard_limit(view, company.id),
            )
        ]
        if company.id == RING and not company.entered:
            lines.append(msg("The Ring company must enter a site in its region before it leaves."))
        if trial := doubles.leaving(view, company):
            chance = round(100 * trial.chance)
            lines.append(
                msg("Leaving needs {needs}: a chance of {n} in 100.", needs=trial.needs, n=chance)
            )
            if trial.modifiers:
                lines.append(msg("Modifiers: {modifiers}.", modifiers=modifiers(trial.modifiers)))
        members = [self._piece(member) for member in view.members(company.id)]
        return Panel(company_label(company.id), lines + members)

    def _table(self) -> Iterator[Panel]:
        loose = [piece for piece in self.view.pieces if not (piece.company or piece.on)]
        lines: list[Text] = []
        for piece in loose:
            text = self._explained(self._piece(piece), piece.card)
            lines.append(text if piece.owner is None else _entry(SIDE_NAMES[piece.owner], text))
        knows_more = any(piece.hidden and piece.card != HIDDEN for piece in loose)
        yield Panel(msg("Other cards in play"), lines, private=knows_more)
        held = {piece.card for piece in self.view.pieces if piece.company or piece.on}
        texts = self._with_text([card for card in held if self.names.text(card)])
        yield Panel(msg("The companies' cards"), texts)

    def _plot(self) -> Iterator[Panel]:
        now = self.view.plot_round
        in_force = [*plot.in_force(now)]
        lines = [msg("In play: {plots:plot}.", plots=in_force)] if in_force else []
        if coming := plot.entering(now + 1):
            lines.append(msg("Round {n}: {plots:plot}.", n=now + 1, plots=coming))
        yield Panel(msg("Plot"), lines)

    def _points(self) -> Iterator[Panel]:
        seats = self.view.seats
        rows: list[list[Text | int]] = [
            [SOURCE_NAMES[source], *(seat.points.get(source, 0) for seat in seats)]
            for source in (*SOURCES, "stage")
            if any(seat.points.get(source) for seat in seats)
        ]
        if rows:
            yield Panel(msg("Points"), table=Table([msg("Source"), *SIDE_NAMES], rows))

    def _piles(self) -> Iterator[Panel]:
        view = self.view
        if view.step == "setup":
            return
        shared, minion = (len(each["hazards"]) for each in view.hazards)
        lines: list[Text] = [
            _entry(msg("The wizards' hazard deck"), shared),
            _entry(msg("The Minion's hazard deck"), minion),
        ]
        for side, seat in enumerate(view.seats):
            lines.append(_entry(_noted(PILES["deck"], [SIDE_NAMES[side]]), len(seat.piles["deck"])))
            for name in piles.OPEN_PILES:
                if cards := self._counted(seat.piles[name]):
                    lines.append(_entry(_noted(PILES[name], [SIDE_NAMES[side]]), cards))
            if seat.tapped_sites:
                sites = _named("site", seat.tapped_sites)
                lines.append(_entry(_noted(msg("Tapped sites"), [SIDE_NAMES[side]]), sites))
        yield Panel(msg("Piles"), lines)
        for side in self._own_sides():
            own = [
                _entry(PILES[name], cards)
                for name in ("discard", "hazard-discard", "sideboard")
                if (cards := self._counted(piles.pile(view, side, name)))
            ]
            if swaps := view.seats[side].swaps:
                own.append(msg("Sideboard swaps left: {n}.", n=swaps))
            yield Panel(self._title(msg("Closed piles"), side), own, private=True)
