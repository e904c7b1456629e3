"""The table in words: hands, piles, companies and the cards in play."""

from collections.abc import Iterator, Sequence

from app.engine import Panel, Table
from app.games.fellowship import doubles, piles, plot, tally
from app.games.fellowship.cards import HIDDEN, face
from app.games.fellowship.geography import atlas
from app.games.fellowship.names import PILES, SOURCE_NAMES, Names, company_label, joined, named
from app.games.fellowship.presenter import combat, faces
from app.games.fellowship.presenter.prompts import prompt
from app.games.fellowship.presenter.report import modifiers
from app.games.fellowship.presenter.signs import REGION_TYPES, SIGN_WORDS, SITE_TYPES
from app.games.fellowship.sides import SIDE_NAMES, SIDES
from app.games.fellowship.state import RING, SOURCES, Company, Piece, View
from app.i18n import Message, Text, msg


def _noted(name: Text, notes: Sequence[Text]) -> Text:
    return Message("{a} ({b})", {"a": name, "b": joined(notes, ", ")}) if notes else name


def _entry(name: Text, value: object) -> Message:
    return Message("{name}: {value}", {"name": name, "value": value})


class Panels:
    def __init__(self, view: View, names: Names) -> None:
        self.view, self.names = view, names

    def all(self) -> list[Panel]:
        view = self.view
        found = [*combat.panels(view, self.names), *self._move(), *self._ring(), *self._hands()]
        if view.seat is None and view.step != "over":  # A post has no prompt of its own.
            found.insert(0, Panel(msg("Whose step"), [prompt(view)]))
        if view.row:
            found.append(Panel(msg("Face-up row"), self._with_text(view.row)))
        found += map(self._company, view.companies)
        found += [*self._table(), *self._plot(), *self._points(), *self._piles(), self._texts()]
        return [panel for panel in found if panel.lines or panel.table or panel.cards]

    def _counted(self, cards: Sequence[str]) -> list[Text]:
        return list(self.names.counted(cards).values())

    def _with_text(self, cards: Sequence[str]) -> list[Text]:
        return [self._explained(label, card) for card, label in self.names.counted(cards).items()]

    def _explained(self, label: Text, card: str) -> Text:
        text = self._text(card)
        return joined([label, text], " — ") if text else label

    def _text(self, card: str) -> Text:
        """For the players only: it is not ours to publish, and would swamp a post."""
        return "" if self.view.seat is None else self.names.text(card, SIGN_WORDS)

    def _own_sides(self) -> list[int]:
        return [side for side in SIDES if self.view.sees_all or self.view.seat == side]

    def _title(self, title: Message, side: int) -> Message:
        return _entry(SIDE_NAMES[side], title) if self.view.sees_all else title

    def _hands(self) -> Iterator[Panel]:
        view = self.view
        if view.drawn and HIDDEN not in view.drawn:
            yield self._held(msg("Drawn for this region"), view.drawn, is_drawn=True)
        for side in self._own_sides():
            if searched := view.seats[side].searching:
                cards = self._counted(piles.pile(view, side, searched))
                yield Panel(msg("Searching: {pile:pile}", pile=searched), cards, private=True)
            yield self._held(self._title(PILES["hand"], side), view.hand(side))

    def _held(self, title: Message, cards: Sequence[str], is_drawn: bool = False) -> Panel:
        shown = faces.held(self.view, self.names, cards, "drawn" if is_drawn else "hand")
        return Panel(title, private=True, cards=shown)

    def _move(self) -> Iterator[Panel]:
        if not (encounter := self.view.encounter):
            return
        lines: list[Text] = [
            msg("Hazards played: {used} of {limit}.", used=encounter.used, limit=encounter.limit)
        ]
        if encounter.path:
            path = [
                _noted(named("territory", region), [REGION_TYPES[atlas().regions[region].type]])
                for region in encounter.path
            ]
            lines.append(msg("Site path: {path}.", path=joined(path, " → ")))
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
            name = named("territory", each.region)
            lines.append(_entry(name, cards) if cards else name)
        is_private = any(c != HIDDEN for s in self.view.shown for c in (*s.stake, *s.hazards))
        yield Panel(msg("Shown regions"), lines, private=is_private)

    def _piece(self, piece: Piece) -> Text:
        notes: list[Text] = [piece.id] if piece.id != face(piece.card).id else []
        if piece.site:
            notes.append(named("site", piece.site))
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
            named("territory", company.region),
            SITE_TYPES[atlas().sites[company.site].version(company.owner).type],
        ]
        if company.site in view.seats[company.owner].tapped_sites:
            notes.append(msg("tapped"))
        lines: list[Text] = [
            msg(
                "{who:player}, at {site}. Hazard limit: {n}.",
                who=company.owner,
                site=_noted(named("site", company.site), notes),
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

    def _texts(self) -> Panel:
        held = {piece.card for piece in self.view.pieces if piece.company or piece.on}
        return Panel(msg("The companies' cards"), self._with_text(list(filter(self._text, held))))

    def _plot(self) -> Iterator[Panel]:
        now = self.view.plot_round
        in_force = self.view.plots
        lines = [msg("In play: {plots:plot}.", plots=in_force)] if in_force else []
        if coming := plot.entering(now + 1):
            lines.append(msg("Round {n}: {plots:plot}.", n=now + 1, plots=coming))
        yield Panel(msg("Plot"), lines)

    def _points(self) -> Iterator[Panel]:
        seats = [tally.points(self.view, seat) for seat in SIDES]
        rows: list[list[Text | int]] = [
            [SOURCE_NAMES[source], *(seat.get(source, 0) for seat in seats)]
            for source in (*SOURCES, "stage")
            if any(seat.get(source) for seat in seats)
        ]
        if rows:
            rows.append([msg("The Council"), *(tally.council_total(self.view, s) for s in SIDES)])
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
                sites = named("site", seat.tapped_sites)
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
