"""One sentence of prose, read in the language that it fits best."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import product, takewhile

from app.engine import Action, Lexicon, Mode
from app.engine.names import Id
from app.i18n import Message
from app.orders.budget import Budget
from app.orders.prose import amounts, characters, links, moods
from app.orders.prose.chunks import BLOCKERS, Chunk, Scanner
from app.orders.prose.clauses import AMENDING, Clause, Earlier
from app.orders.prose.context import TERRITORY, Context
from app.orders.prose.draft import Draft
from app.orders.prose.fitting import Fitter
from app.orders.prose.frames import MARKERS, grammar_of
from app.orders.prose.grouping import Grouper
from app.orders.prose.languages import abbreviations, codes, language, senses_in
from app.orders.prose.names import Names
from app.orders.prose.scope import TALK, has_content, scope_of, things_in, without_chat
from app.orders.prose.segments import Part, Segment, segments_of
from app.orders.prose.words import Sentence, sentences_in

_RULES = [rule for each in (characters, moods, links, amounts) for rule in each.RULES.items()]
_TALK = BLOCKERS | {"courtesy", "self", "you", "chat"}
_POLITE = {"courtesy", "polite", "opening", "closing", "farewell", "filler", "name", "comma"}
_KEEPING = {"also", "verb:add", "verb:keep", "verb:hold", "verb:cancel", "verb:change"}
_NOT_A_PASS = BLOCKERS - {"not", "nothing"} | {"it", "more", "new", "vague", "you", "rest"}


@dataclass(slots=True)
class Statement:
    clauses: list[Clause] = field(default_factory=list)
    reason: Message | None = None
    is_refused: bool = False
    blocker: str = ""
    tags: set[str] = field(default_factory=set)
    kinds: list[type[Action]] = field(default_factory=list)
    """The orders that its verbs could mean, for a hint."""
    is_pass: bool = False
    is_strange: bool = False
    """Whether nothing in it shows it to be talk."""
    starts_strangely: bool = False
    is_terse: bool = False
    """Whether it has no prepositions and no articles, like a command."""
    is_fragment: bool = False
    """Whether it is only a condition, a time or a doubt, which must belong to other words."""
    doubts_last: bool = False
    """Whether it may question, deny or correct the sentence before it."""
    may_dare: bool = False
    """Whether it may be the first half of a threat: "Touch Peru. Then I attack"."""
    follows_on: bool = False
    """Whether it opens with "then" or "so"."""
    names_others: bool = False
    named: set[Id] = field(default_factory=set)
    topic: Part | None = None


class StatementReader:
    def __init__(
        self, kinds: tuple[type[Action], ...], lexicon: Lexicon, draft: Draft | None, budget: Budget
    ) -> None:
        self.grammar, self.draft, self.budget = grammar_of(kinds), draft, budget
        self.names = Names(lexicon, budget)
        self.fitter = Fitter(self.grammar, lexicon, budget)
        self.scanners = [Scanner(self.grammar, code, self.names) for code in codes()]
        self.seat = draft.position.seat if draft else None
        self.turn = draft.game.status(draft.position.state).turn if draft else None
        self.is_standing = draft is not None and draft.position.mode is Mode.STANDING
        self.foreign = [0] * len(self.scanners)
        """For each language, how many words of the message so far it does not have."""

    def read(self, sentence: Sentence, earlier: Earlier) -> Statement:
        self.budget.spend(40 + 50 * len(sentence.words))
        hits = self.names.hits(sentence.words, lambda w: any(s.knows(w) for s in self.scanners))
        scans = [scanner.scan(sentence, hits) for scanner in self.scanners]
        self.foreign = [old + new for old, (_, new) in zip(self.foreign, scans, strict=True)]
        fewest = min(new for _, new in scans)
        tied = [at for at, (_, new) in enumerate(scans) if new == fewest]
        seen: list[list[Chunk]] = []
        foreign: list[int] = []
        for at in sorted(tied, key=self.foreign.__getitem__):
            if scans[at][0] not in seen:
                self.budget.spend(30 + 20 * len(scans[at][0]))
                seen.append(scans[at][0])
                foreign.append(self.foreign[at])
        statements = [self._statement(sentence, chunks, earlier) for chunks in seen]
        return self._likeliest(statements, foreign)

    def _statement(self, sentence: Sentence, chunks: list[Chunk], earlier: Earlier) -> Statement:
        self._settle_declining(chunks)
        chunks = Context(self._with_text(chunks), sentence.words, self.turn).settled(_RULES)
        segments = segments_of(sentence, chunks, self.seat)
        scope = scope_of(
            sentence, segments, self.is_standing and "if-attacked" in self.grammar.frames
        )
        tags = {tag for chunk in chunks for tag in chunk.tags}
        found = Statement([], scope.reason, scope.is_refused, scope.blocker, tags)
        senses = [sense for chunk in chunks for sense in sorted(chunk.senses)]
        meanings = (self.grammar.meanings.get(sense, ()) for sense in senses)
        found.kinds = [each.frame.kind for some in meanings for each in some[:1]]
        found.follows_on = bool(chunks[0].tags & {"then", "so"})
        found.starts_strangely = "unknown" in chunks[0].tags
        joints = MARKERS | {"article", "self", "mine"}
        found.is_terse = "arrow" in tags or not any(each.tags & joints for each in chunks[:-1])
        found.named = {i for chunk in chunks for ids in chunk.names.values() for i in ids}
        found.names_others = any(p.is_player for each in segments for p in each.parts)
        if scope.segments:
            lead = takewhile(lambda each: each is not scope.segments[0], segments)
            grouper = Grouper(self.fitter, replace(earlier, topic=_topic(lead) or earlier.topic))
            found.clauses = grouper.group(scope.segments, scope.addressed)
            self._sort_out(found)
        elif not sentence.is_question and self._is_pass(without_chat(segments)):
            found.is_pass, found.is_refused, found.reason = True, False, None
        else:
            self._describe_talk(found, sentence, segments)
        return found

    def _describe_talk(self, found: Statement, sentence: Sentence, segments: list[Segment]) -> None:
        """Notes how a sentence without orders may bear on its neighbours."""
        tags, blocker = found.tags, found.blocker
        found.topic = _topic(segments)
        found.is_strange = "unknown" in tags and not tags & _TALK
        found.is_fragment = _is_fragment(segments, blocker)
        found.doubts_last = bool(segments) and _doubts_last(segments, blocker)
        found.may_dare = not blocker and found.starts_strangely
        found.may_dare |= "you" in tags and not tags & {"past", "state", "polite"}
        found.is_refused |= self.is_standing and blocker == "if" and bool(found.named)
        # Talk of keeping or adding to the saved orders must not be passed over.
        is_kept = tags & _KEEPING and tags & {"orders", "rest"} and "keep" not in tags
        found.is_refused |= bool(is_kept) and not sentence.is_question

    def _settle_declining(self, chunks: Sequence[Chunk]) -> None:
        """ "No hazards" passes where they may be played. Elsewhere it is a remark."""
        for chunk in chunks:
            for verb in [tag[9:] for tag in chunk.tags if tag.startswith("declines:")]:
                if any(each.senses & {"pass", "done", "end"} for each in chunks):
                    chunk.tags = frozenset({"courtesy"})
                elif self.draft and self.draft.is_open(self.grammar.frames[verb].kind):
                    chunk.tags = frozenset({"verb:pass", "first"})
                else:
                    chunk.tags = frozenset({"not"})

    def _with_text(self, chunks: list[Chunk]) -> list[Chunk]:
        """After "roll for", the rest of the sentence is the order's own text."""
        senses: set[str] = set()
        for at, chunk in enumerate(chunks[:-1] if self.grammar.texts else ()):
            if any(tag.partition(".")[0] in senses for tag in chunk.tags & self.grammar.texts):
                rest = chunks[at + 1 :]
                if not any(each.tags & {"if", "later", "retract", "hedge"} for each in rest):
                    return [
                        *chunks[: at + 1],
                        Chunk(rest[0].start, rest[-1].end, frozenset({"text"})),
                    ]
            senses |= chunk.senses
        return chunks

    def _sort_out(self, found: Statement) -> None:
        """Takes out the clauses that only pass, or only say to add to the saved orders."""
        kept = []
        for clause in found.clauses:
            is_bare = not clause.parts and not clause.senses & AMENDING
            if (is_bare and self._only_passes(clause)) or self._keeps_all(clause):
                found.is_pass = True
            elif is_bare and "add" in clause.senses and len(clause.verbs) == 1:
                found.tags.add("keep")
            else:
                kept.append(clause)
        found.clauses = kept
        if not kept and not found.is_pass:
            found.reason = TALK

    def _only_passes(self, clause: Clause) -> bool:
        """ "We stay put" is an order of its own where a company may stay."""
        kinds = (fit.frame.kind for fit in clause.fits if fit.frame.is_evident)
        is_order = self.draft is not None and any(map(self.draft.is_open, kinds))
        # "I wait this turn" passes, and "wait" does not.
        is_mine = clause.tags & {"self", "turn"} or any("first" in v.tags for v in clause.verbs)
        if is_order or "it" in clause.tags or ("idle" in clause.senses and not is_mine):
            return False
        return bool(clause.verbs) and all("pass" in verb.senses for verb in clause.verbs)

    def _keeps_all(self, clause: Clause) -> bool:
        is_kept = "card" in clause.tags and bool(clause.senses & {"hold", "keep"})
        is_bare = not any(part.names or part.number for part in clause.parts)
        return is_kept and is_bare and self._covers({"use"})

    def _likeliest(self, statements: Sequence[Statement], foreign: Sequence[int]) -> Statement:
        """Of the readings in languages that fit equally. `foreign` counts the message's misfits."""
        if passing := next((each for each in statements if each.is_pass), None):
            return passing
        read = [each for each in statements if each.clauses and all(map(_is_read, each.clauses))]
        if not read and (polite := [each for each in statements if each.tags <= _POLITE]):
            return polite[0]  # "Qué tal" greets in Spanish and proposes in Portuguese.
        if len(read) > 1 and not self._names_saved(read[0]):
            read.sort(key=_misfit)
        for statement, misfits in zip(statements, foreign, strict=True):
            if statement.blocker not in ("", "state", "other") and (read or misfits == foreign[0]):
                # Words that give an order in one language and deny it in another give none.
                statement.is_refused |= bool(read)
                return statement
        return (read or statements)[0]

    def _names_saved(self, statement: Statement) -> bool:
        """ "Tiro" cancels in Portuguese and plays in Spanish, so the saved orders decide."""
        if self.draft is None:
            return True
        saved = (order.to_data().values() for order in self.draft.position.saved())
        return any(all(name in values for name in statement.named) for values in saved)

    def _covers(self, senses: set[str]) -> bool:
        """Whether these verbs stand for every order that is taken now."""
        meanings = (self.grammar.meanings.get(sense, ()) for sense in senses)
        kinds, draft = {each.frame.kind for some in meanings for each in some}, self.draft
        return draft is not None and all(k in kinds for k in draft.game.actions if draft.is_open(k))

    def _is_pass(self, segments: Sequence[Segment]) -> bool:
        """ "No orders", "I do nothing", or "no cards" when cards are all there is to play."""
        said = [
            each for each in segments if has_content(each) or each.tags & BLOCKERS or each.unknown
        ]
        return bool(said) and all(self._is_idle(each) for each in said)

    def _is_idle(self, segment: Segment) -> bool:
        tags, senses = segment.tags, segment.senses
        if segment.unknown or segment.parts or tags & _NOT_A_PASS:
            return False
        if not tags & {"not", "nothing"}:
            return "pass" in senses
        if not senses and "card" not in tags:
            is_orders = "orders" in tags and "mine" not in tags
            is_orders &= "article" not in tags or "now" in tags
            return is_orders or ("nothing" in tags and bool(tags & {"do", "turn", "filler"}))
        if "play" in senses and "turn" in tags and not tags & {"card", "nothing"}:
            return True  # "I am not playing today".
        if "move" in senses and "nothing" in tags and "turn" in tags:
            return True  # "I move nothing today" speaks of the whole turn.
        is_general = bool(tags & {"card", "nothing"}) and not senses & (AMENDING | {"hold", "keep"})
        return is_general and self._covers(senses or {"use"})


def speaks_of_orders(line: str, kinds: tuple[type[Action], ...], surely: bool) -> bool:
    """A quick test, without names, for a line among chat. `surely` asks for a first person."""
    grammar = grammar_of(kinds)
    for sentence in sentences_in(line, abbreviations(), 0):
        # English shows the person by a pronoun, not by the verb's form.
        with_pronoun: set[str] = set()
        for word, code in product(sentence.words, codes()):
            tags = language(code).table.word(word) | grammar.tables[code].word(word)
            if "self" in tags:
                with_pronoun.add(code)
            is_mine = "first" in tags or code in with_pronoun
            is_verb = any(grammar.meanings.get(s) or s in AMENDING for s in senses_in(tags))
            is_live = is_verb and not tags & BLOCKERS and (is_mine or not surely)
            if is_live or (not surely and (word.key == ">" or tags & {"new", "army"})):
                return True
    return False


def _misfit(statement: Statement) -> tuple[bool, bool]:
    """ "Teste de corrupção do…" has a verb in Portuguese, and only a name in other languages."""
    clauses = statement.clauses
    return not all(each.fits for each in clauses), not any(each.verbs for each in clauses)


def _topic(segments: Iterable[Segment]) -> Part | None:
    """What "it" or "there" can mean after these remarks."""
    places = [part for each in segments for part in things_in(each) if TERRITORY in part.names]
    return places[0] if len(places) == 1 else None


def _is_fragment(segments: Sequence[Segment], blocker: str) -> bool:
    if blocker in ("if", "later", "hedge") and segments:
        first = segments[0]
        is_bare = not (first.unknown or first.chat or first.verbs or first.parts)
        is_limit = first.joiner == "but" or "only" in first.chunks[0].tags
        if (is_limit and not any(each.verbs for each in segments)) or (
            is_bare
            and blocker in first.tags
            and not any(each.verbs for each in segments)
            and not first.tags & {"card", "you"}
        ):
            return True
    has_order = any(each.verbs and "if" not in each.tags for each in segments)
    if blocker == "if":
        return not has_order and (len(segments) == 1 and len(segments[0].verbs) <= 1)
    is_bare = not any(each.unknown or each.chat or each.verbs or each.parts for each in segments)
    is_talk = any(each.tags & {"courtesy", "card", "state", "you"} for each in segments)
    is_talk |= any("won" in chunk.tags for each in segments for chunk in each.chunks)
    return blocker in ("past", "not") and is_bare and not is_talk


def _is_read(clause: Clause) -> bool:
    return bool(clause.fits or clause.senses & AMENDING or clause.joiner == "replacing")


def _doubts_last(segments: Sequence[Segment], blocker: str) -> bool:
    """ "Is that allowed?", "That will not happen", "Only if Ana agrees" or "I meant Ana"."""
    chunks = [chunk for each in segments for chunk in each.chunks]
    tags = {tag for chunk in chunks for tag in chunk.tags}
    is_named = any(each.verbs or each.parts for each in segments)
    if tags & {"actually", "instead"}:
        return is_named
    points_back = any(chunk.tags & {"pronoun", "points"} for chunk in chunks[:3])
    if blocker == "ask":
        has_subject = is_named or any(each.unknown or each.chat for each in segments)
        is_greeting = all("courtesy" in c.tags and c.end > c.start + 1 for c in segments[0].chunks)
        is_short = len(chunks) <= 2 or (len(chunks) <= 4 and not has_subject)
        return points_back or (is_short and not is_greeting and "you" not in tags)
    if blocker == "past":
        return points_back and not tags & {"you", "other", "first"} and not is_named
    if blocker == "if":
        return segments[0].joiner == "but" or "only" in chunks[0].tags
    is_anchored = is_named or bool(tags & {"you", "self", "mine", "first", "chat", "card"})
    is_denial = blocker == "not" or (blocker == "hedge" and "not" in tags)
    return is_denial and (not is_anchored or (not is_named and "pronoun" in tags) or points_back)
