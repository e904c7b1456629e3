"""Turns a message's passages into the list of orders that it leaves."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from app.engine import Action, AnyGame, Lexicon, Mode, Refused, validated
from app.engine.actions import verb_of
from app.i18n import msg
from app.lazy import cached_property
from app.orders.budget import Budget, Exhausted
from app.orders.entries import is_same_order
from app.orders.passages import TOO_MUCH, Cutter, Passage
from app.orders.position import Position
from app.orders.prose.amendments import SEVERAL, Amender, Unmatched
from app.orders.prose.clauses import AMENDING, Clause
from app.orders.prose.completion import Completer, Outcome
from app.orders.prose.context import TERRITORY
from app.orders.prose.draft import Draft
from app.orders.prose.scope import NO_FIT, REASONS, TALK


@dataclass(slots=True)
class Item:
    """One place in the list of orders."""

    passage: Passage | None
    """None for a saved order that stays."""
    clause: Clause | None = None
    outcome: Outcome = field(default_factory=Outcome)
    cancelled: list[Action] = field(default_factory=list)
    place: int | None = None
    """That of the saved order which it keeps or changes."""
    is_pass: bool = False
    """Whether it is the game's order for words that only pass."""

    @property
    def is_another(self) -> bool:
        return self.clause is not None and bool(self.clause.tags & {"more", "another"})


class Interpreter:
    def __init__(self, game: AnyGame, lexicon: Lexicon, position: Position | None) -> None:
        self.game, self.lexicon, self.position = game, lexicon, position
        self.budget = Budget()
        self.draft = Draft(game, lexicon, position, self.budget) if position else None
        self.cutter = Cutter(game, lexicon, self.draft, self.budget)
        self.items: list[Item] = []
        self.keeps = bool(position and position.adds)
        """Whether the saved orders stay, but for those that it cancels or changes."""
        self.passes = False
        self.gone: set[int] = set()

    @cached_property
    def saved(self) -> Sequence[Action]:
        return self.position.saved() if self.position else ()

    @cached_property
    def amender(self) -> Amender:
        return Amender(self.cutter.reader.fitter, self.saved, self.gone)

    @property
    def _is_live(self) -> bool:
        return self.position is not None and self.position.mode is Mode.LIVE

    def interpret(self, passages: Sequence[Passage]) -> None:
        for passage in passages:
            self._take(passage)
        if self._is_live:
            self._end_once()
        if self.keeps:
            self._keep_saved()
        if any(item.clause for item in self.items):
            self._complete()

    def _take(self, passage: Passage) -> None:
        if passage.action:
            self.items.append(Item(passage, outcome=Outcome([passage.action])))
            return
        statement = passage.statement
        self.keeps |= "keep" in statement.tags
        first = len(self.items)
        try:
            for pair in _with_replaced(statement.clauses):
                self.items += filter(None, [self._item(passage, *pair)])
        except Refused as error:
            if isinstance(error, Unmatched):
                passage.candidates = error.candidates if len(statement.clauses) == 1 else ()
            statement.reason, statement.is_refused, statement.clauses = error.reason, True, []
            del self.items[first:]
        except Exhausted:
            passage.stop(TOO_MUCH)
            del self.items[first:]
            return
        if statement.clauses and len(self.items) == first:
            statement.clauses, statement.reason = [], TALK
        if statement.is_pass:
            self._pass(passage)

    def _item(self, passage: Passage, clause: Clause, old: Clause | None) -> Item | None:
        is_first = not any(item.clause or item.outcome.actions for item in self.items)
        # "Add an attack" adds an order, and "add Artillery to my attack" only gives one.
        is_played = "attack" in clause.senses and any("card" in p.names for p in clause.parts)
        is_added = "add" in clause.senses and len(clause.verbs) > 1
        is_added &= not is_played or any(fit.frame.is_route for fit in clause.fits)
        opens = is_first and clause is passage.statement.clauses[0]
        self.keeps |= opens and ("also" in clause.tags or is_added)
        if old or clause.senses & AMENDING or clause.tags & {"instead", "actually"}:
            if not is_first and not old:
                self._check_correction(clause)
            if amended := self._amended(passage, clause, old):
                return amended
        if not clause.fits and (kept := self.amender.kept(clause)):
            self.keeps = True
            for item in self.items:
                item.cancelled = [order for order in item.cancelled if order not in kept]
            return None
        if "winning" in clause.tags and not clause.verbs and not clause.parts:
            raise Refused(REASONS["if"])
        if _is_cry(clause) and passage.command is None:
            if (
                any(each.joiner == "and" for each in passage.statement.clauses)
                and clause.verbs
                and not clause.senses & {"end", "done"}
            ):
                raise Refused(REASONS["if"])  # "Keep that up, and I attack".
            return None
        if self._is_wish(clause):
            return None
        if not clause.fits and self._counts_attackers(clause):
            raise Refused(
                msg(
                    "An attack here takes no number of armies. "
                    "Say when to stop, or how many move in."
                )
            )
        if not clause.fits or _names_an_ally(clause) or (is_first and self._adds_armies(clause)):
            raise Refused(NO_FIT)
        return Item(passage, clause)

    def _amended(self, passage: Passage, clause: Clause, old: Clause | None) -> Item | None:
        if clause.senses & AMENDING and not clause.fits and self._is_live:
            raise Unmatched(msg("Orders are played at once here, and cannot be taken back."))
        # Where messages add up, the saved orders are not those of the last one.
        if "message" in clause.tags and self.position and self.position.adds:
            raise Unmatched(SEVERAL)
        if (found := self.amender.amend(clause, old)) is None:
            return None
        self.keeps = True
        if found.clause:
            return Item(passage, found.clause, place=found.places[0])
        self.passes |= not found.places
        return Item(passage, cancelled=[self.saved[at] for at in found.places])

    def _counts_attackers(self, clause: Clause) -> bool:
        """ "Attack Pyke with 3", in a game where the 3 could be dice or occupiers."""
        fitter = self.cutter.reader.fitter
        rest = [part for part in clause.parts if not (part.number and "with" in part.roles)]
        fits = fitter.fits(clause.verbs, rest, clause.tags) if rest != clause.parts else []
        return any(fit.is_literal and "occupy" in fit.frame.fields for fit in fits)

    def _is_wish(self, clause: Clause) -> bool:
        """ "I need Vietnam" picks a territory only while territories are picked."""
        kinds, draft = [fit.frame.kind for fit in clause.fits], self.draft
        is_place = all(TERRITORY in part.names for part in clause.parts)
        is_wanted = "wants" in clause.tags and not clause.verbs and is_place and bool(kinds)
        return is_wanted and draft is not None and not any(map(draft.is_open, kinds))

    def _check_correction(self, clause: Clause) -> None:
        """A message may amend the saved orders. One that corrects itself is asked about."""
        given = [a for item in self.items for a in item.outcome.actions if a not in self.saved]
        is_new = given or any(item.clause and item.place is None for item in self.items)
        is_named = any(part.names for part in clause.parts) and clause.senses & AMENDING
        if (
            is_new
            and not is_named
            and not (clause.fits and not clause.tags & {"instead", "actually"})
        ):
            raise Refused(msg("Write the order once, as you want it to be."))

    def _adds_armies(self, clause: Clause) -> bool:
        """ "2 more" could be meant on top of a saved order."""
        kinds = [fit.frame.kind for fit in clause.fits if fit.frame.is_route]
        return "more" in clause.tags and any(type(order) in kinds for order in self.saved)

    def _pass(self, passage: Passage) -> None:
        """In a live turn, to pass is the game's own order for that."""
        frames, draft = self.cutter.reader.grammar.frames, self.draft
        is_live = self._is_live
        for verb in ("pass", "end", "done") if is_live else ("pass",):
            frame = frames.get(verb)
            if frame and not frame.required and (is_live or not draft or draft.is_open(frame.kind)):
                self.items.append(Item(passage, outcome=Outcome([validated(frame.kind, {})])))
                self.items[-1].is_pass = True
                return
        self.passes = True

    def _end_once(self) -> None:
        """ "I am done, I pass" and "No hazards. I am done" end the turn once."""
        kept: list[Item] = []
        for item in self.items:
            if not (kept and _ends(kept[-1]) and _ends(item)):
                kept.append(item)
            elif not item.is_pass:
                kept[-1:] = [item] if kept[-1].is_pass else [kept[-1], item]
        self.items = kept

    def _keep_saved(self) -> None:
        """An order that the message repeats word for word is the saved one, and not a second."""
        is_cleared = self.passes and not any(i.clause or i.outcome.actions for i in self.items)
        adds = self.position is not None and self.position.adds
        free = list(range(len(self.saved)))
        for item in self.items if not adds else ():
            twins = [at for at in free if item.outcome.actions == [self.saved[at]]]
            if twins:
                free.remove(twins[0])
                item.place = twins[0]
                item.outcome = Outcome() if twins[0] in self.gone else item.outcome
        stay = [at for at in free if at not in self.gone and not is_cleared]
        self.items += [Item(None, outcome=Outcome([self.saved[at]]), place=at) for at in stay]
        self.items.sort(key=lambda item: len(self.saved) if item.place is None else item.place)

    def _complete(self) -> None:
        """In the sequence of checking, so that "all" counts the armies that are deployed later."""
        completer, draft = Completer(self.lexicon, self.draft, self.budget), self.draft
        is_live = self._is_live
        for item in self.items if is_live or draft is None else sorted(self.items, key=self._rank):
            try:
                item.outcome = completer.complete(item.clause) if item.clause else item.outcome
            except Exhausted:
                item.outcome = Outcome(reason=TOO_MUCH)
            if self._is_doubled(item):
                item.outcome = Outcome(reason=NO_FIT)
            if draft and not self._is_restated(item):
                for action in item.outcome.actions:
                    draft.add(action, item.outcome.is_legal)

    def changed_by(self, item: Item) -> Action | None:
        return self.saved[item.place] if item.clause and item.place is not None else None

    def _is_restated(self, saved: Item) -> bool:
        """Whether another sentence may give this saved order again, or with other armies."""
        if saved.passage or not (self.position and self.position.restates):
            return False
        [order] = saved.outcome.actions
        return any(
            self.amender.may_restate(item.clause, order)
            if item.clause
            else any(is_same_order(order, each) for each in item.outcome.actions)
            for item in self.items
            if item.passage and item.place is None and not item.is_another
        )

    def _is_doubled(self, item: Item) -> bool:
        """Whether a clause that names nothing has made the order of another in its sentence."""
        siblings = (
            each for each in self.items if each.passage is item.passage and each is not item
        )
        return any(
            each.outcome.actions
            and each.outcome.actions == item.outcome.actions
            and not (each.clause and each.clause.parts and item.clause and item.clause.parts)
            for each in siblings
            if item.clause
        )

    def _rank(self, item: Item) -> int:
        kinds = [type(action) for action in item.outcome.actions]
        fits = item.clause.fits if item.clause else []
        kinds += [fit.frame.kind for fit in fits if not fit.missing] or [f.frame.kind for f in fits]
        return min((self.game.rank(kind) for kind in kinds), default=0)


def _with_replaced(clauses: Sequence[Clause]) -> Iterator[tuple[Clause, Clause | None]]:
    """Each clause, with the one after "instead of" that it replaces."""
    pairs: list[tuple[Clause, Clause | None]] = []
    waiting = None
    for clause in clauses:
        if clause.joiner != "replacing":
            pairs.append((clause, waiting))
            waiting = None
        elif pairs and clause is clauses[-1]:
            pairs[-1] = (pairs[-1][0], clause)
        else:
            waiting = clause
    if waiting:
        raise Refused(NO_FIT)
    return iter(pairs)


def _names_an_ally(clause: Clause) -> bool:
    """ "My ally Ana"."""
    is_nominal = clause.senses == {"ally"} and all(verb.is_noun for verb in clause.verbs)
    return is_nominal and "mine" in clause.tags and not clause.tags & {"self", "wants"}


def _ends(item: Item) -> bool:
    if item.clause:
        return bool(item.clause.senses & {"end", "done"}) and not item.clause.parts
    return item.is_pass or any(verb_of(type(a)) in ("end", "done") for a in item.outcome.actions)


def _is_cry(clause: Clause) -> bool:
    """ "To the attack!" and "end of turn" in a game that has no such order."""
    is_mine = "self" in clause.tags or any(
        "first" in v.tags and not v.is_noun for v in clause.verbs
    )
    is_closing = not clause.fits and all(verb.senses & {"end", "done"} for verb in clause.verbs)
    if not clause.verbs and not clause.fits and clause.parts:
        return all(
            part.names and "for" in part.roles and "to" not in part.roles for part in clause.parts
        )
    is_empty = not clause.parts and not clause.is_whole and not clause.tags & {"card", "point"}
    is_empty &= not any(tag.startswith("field:") for tag in clause.tags)
    is_card = any(tag.startswith("card:") for verb in clause.verbs for tag in verb.tags)
    is_short = len(clause.verbs) == 1 and "accept" not in clause.senses
    is_short &= not any(fit.frame.is_evident for fit in clause.fits)
    return is_empty and not is_card and is_short and (is_closing or not is_mine)
