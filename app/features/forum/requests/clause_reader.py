"""Decides whether one clause is a request, and whether it must be asked about."""

from collections.abc import Sequence
from dataclasses import replace

from app.features.forum.requests.kinds import ENQUIRIES, Kind, Request, Setting
from app.features.forum.words import Clause, Tags, Term

_MOST_UNKNOWN = 3
_MOTIONS = frozenset({"pause", "resume", "draw", "concede"})
CORES = frozenset(Kind) - {Kind.VOTE} | _MOTIONS
_PAIRS = {
    frozenset({"who", "pending"}): Kind.AWAITED,
    frozenset({"who", "played"}): Kind.AWAITED,
    frozenset({"how", "usage"}): Kind.HELP,
    frozenset({"more", "time"}): Kind.EXTENSION,
    frozenset({"delay", "due"}): Kind.EXTENSION,
}
"""Kinds that two words make together, in either order: "who … missing", "another … day"."""
_VOTING = frozenset({"vote", "unvote", "against"})
_ASKING = frozenset({"me", "want", "may", "please", "propose", "vote"})
SMALL_TALK = frozenset(
    {"filler", "please", "padding", "game", "yes", "assent", "reversal", "title", "numbered"}
)
_HALVES = frozenset({"usage", "topic", "played", "pending", "due", "delay", "puzzled", "time"})
"""Tags that mean something only in a pair. Beside a word such as "leave", they change its sense."""


class ClauseReader:
    """Reads one clause, among the others of its message."""

    def __init__(
        self, text: str, clause: Clause, clauses: Sequence[Clause], setting: Setting
    ) -> None:
        self.text, self.clause, self.clauses, self.setting = text, clause, clauses, setting
        self.tags = clause.tags

    def request(self) -> Request | None:
        found = self._core()
        if found is None or ("puzzled" in self.tags and found[1].kind is Kind.HELP):
            return self._pair()
        core, request = found
        if "how" in self.tags and (request.kind not in ENQUIRIES or "usage" in self.tags):
            is_plain = not (self.tags & {"order", "other", "not"} or self.clause.unknown)
            return Request(Kind.HELP) if is_plain else None
        if self._is_withheld(core, request) or self._is_of_others(core, request):
            return None
        if self._may_be_an_order(core, request):
            return None
        is_sure = self._certainty(core, request)
        return None if is_sure is None else replace(request, is_sure=is_sure and request.is_sure)

    def _pair(self) -> Request | None:
        tags, unknown = self.tags, self.clause.unknown
        kind = next((kind for pair, kind in _PAIRS.items() if pair <= tags), None)
        if kind is None and "puzzled" in tags:
            return self._puzzled()
        if kind is None or tags & {"order", "player", "hedge", "if", "said"}:
            return None
        if kind in ENQUIRIES:
            leads = bool(self.clause.terms[0].tags & {"who", "how", "may"})
            is_asked = self.clause.is_question or self.setting.is_private or leads
            return Request(kind) if is_asked and len(unknown) < _MOST_UNKNOWN else None
        is_polite = bool(tags & {"want", "may", "please"})
        is_asked = is_polite or "delay" in self.clause.terms[0].tags
        if len(unknown) > 1 or tags & {"not", "other", "question", "what"} or not is_asked:
            return None
        if any(each.tags & {"if", "said"} for each in self._sentence()):
            return None
        return Request(kind, is_sure=is_polite and not unknown)

    def _puzzled(self) -> Request | None:
        """In the thread, "I don't understand" may be about any post, unless it says what."""
        is_ours = self.setting.is_private or "usage" in self.tags
        has_more = any(each.unknown for each in self._sentence())
        is_plain = not (has_more or self.tags & {"order", "player", "other"})
        return Request(Kind.HELP) if is_ours and is_plain else None

    def _core(self) -> tuple[Term, Request] | None:
        """Return the term that says what is asked for, and the request if nothing spoils it."""
        terms, tags = self.clause.terms, self.tags
        cores = [term for term in terms if term.tags & CORES]
        for vague in ("lone", "weak"):
            cores = [term for term in cores if vague not in term.tags] or cores
        kinds = frozenset().union(*(term.tags & CORES for term in cores))
        name = next((term for term in terms if "player" in term.tags), None)
        named = self.text[name.start : name.end].lstrip("@") if name else None
        if "not" in tags:
            return self._voting_no() or self._giving_up()
        if {"undo", "entry"} <= tags and kinds <= {Kind.JOIN, Kind.LEAVE}:
            undo = next(term for term in terms if "undo" in term.tags)
            return replace(undo, tags=frozenset({"me"})), Request(Kind.LEAVE)
        if {"delay", "due"} <= tags and all("weak" in term.tags for term in cores):
            return None  # A pair.
        if kinds == {Kind.EXTENSION} and tags & (_VOTING | {"yes"}) and "want" not in tags:
            # An extension needs no vote, but members call a pause by that name.
            vote = Request(Kind.VOTE, in_favour=not tags & {"against", "unvote"})
            return replace(cores[0], tags=frozenset({"unsure"})), vote
        is_own_wish = {"me", "want"} <= tags and not tags & (_VOTING | {"propose"})
        if kinds == {"resume"} and is_own_wish and not self.setting.is_paused:
            return cores[0], Request(Kind.BACK, is_sure=False)
        if (motions := tags & _MOTIONS) or (tags & _VOTING and not kinds - {Kind.JOIN}):
            return self._vote(motions, named) if kinds <= _MOTIONS | {Kind.JOIN} else None
        if not kinds:
            return self._implied(name, named)
        if kinds == {Kind.JOIN, Kind.BACK}:
            cores, kinds = [t for t in cores if Kind.BACK in t.tags], frozenset({Kind.BACK})
        if len(kinds) != 1:
            return None
        kind = Kind(*kinds)
        takes_name = kind is Kind.JOIN and tags & {"seat", "replace"}
        return cores[0], Request(kind, name=named if takes_name else None)

    def _implied(self, name: Term | None, named: str | None) -> tuple[Term, Request] | None:
        """With no word of a kind, a seat can still be taken, or the standings asked for."""
        terms, tags = self.clause.terms, self.tags
        if "seat" in tags and tags & {"take", "want", "may"}:
            seat = next(term for term in terms if "seat" in term.tags)
            return replace(seat, tags=frozenset({"weak"})), Request(Kind.JOIN, name=named)
        if name and "take" in tags and "me" in tags:
            return replace(name, tags=frozenset({"weak", "unsure"})), Request(Kind.JOIN, name=named)
        if "topic" in tags and self._is_enquiry():
            topic = next(term for term in terms if "topic" in term.tags)
            return replace(topic, tags=frozenset({"weak"})), Request(Kind.STATUS)
        return None

    def _is_enquiry(self) -> bool:
        asks = self.tags & {"want", "may", "please", "what", "how"}
        is_bare = len(_said(self.clause)) == 1 and len(self.clause.terms) <= 2
        return bool(asks) or (is_bare and (self.setting.is_private or self.clause.is_question))

    def _voting_no(self) -> tuple[Term, Request] | None:
        """In "my vote is no", the negation comes after the vote and is its content."""
        said = [term for term in self.clause.terms if term.tags & {"vote", "not"}]
        if len(said) != 2 or "vote" not in said[0].tags or "dissent" not in said[1].tags:
            return None
        motion = next(iter(self.tags & _MOTIONS), None)
        return said[0], Request(Kind.VOTE, motion=motion, in_favour=False)

    def _giving_up(self) -> tuple[Term, Request] | None:
        """Negations that ask to leave: "I can't play any more", "I won't play after all"."""
        is_reversed = any("reversal" in each.tags for each in self._sentence())
        for term in self.clause.terms:
            if is_reversed and Kind.JOIN in term.tags and "time" not in self.tags:
                return replace(term, tags=frozenset({"me", "unsure"})), Request(Kind.LEAVE)
            goes_on = "continue" in term.tags and "cannot" in self.tags
            if goes_on or (term.tags & {"continue", Kind.JOIN} and "anymore" in self.tags):
                is_plain = not self.tags & {"time", Kind.LEAVE}
                core = replace(term, tags=frozenset({"me", "weak", "want"}))
                return (core, Request(Kind.LEAVE)) if is_plain else None
        return None

    def _vote(self, motions: Tags, name: str | None) -> tuple[Term, Request] | None:
        tags = self.tags
        if not motions and "continue" in tags:
            motions = frozenset({"resume"})
        is_bare = not (motions or tags & {"yes", "propose", "against", "unvote"})
        if len(motions) > 1 or is_bare:
            return None
        core = next(t for t in self.clause.terms if t.tags & (tags & _MOTIONS or _VOTING))
        if not motions:
            core = replace(core, tags=core.tags | {"weak"})
        motion = next(iter(motions), None)
        in_favour = not tags & {"against", "unvote"}
        name = name if motion == "concede" else None
        return core, Request(Kind.VOTE, motion=motion, in_favour=in_favour, name=name)

    def _is_withheld(self, core: Term, request: Request) -> bool:
        """Whether it is a condition, a report, a doubt or a question about the thing."""
        tags, is_enquiry = self.tags, request.kind in ENQUIRIES
        sentence = self._sentence()
        # "If it is free, I take it" is asked about.
        is_offer = request.kind is Kind.JOIN and "me" in tags and "if" not in tags
        doubts = {"said"} if is_offer else {"if", "said"}
        if any(each.tags & doubts for each in sentence) and "asks" not in core.tags:
            return True
        if "hedge" in tags or tags & ({"question"} if is_enquiry else {"question", "what"}):
            return True
        # In "I'm in, when do we start?", the question mark belongs to the last clause.
        later = sentence[sentence.index(self.clause) + 1 :]
        denials = [each.tags - SMALL_TALK - {"dissent"} for each in later if not each.unknown]
        if frozenset({"not"}) in denials:
            return True  # "Resign, never!"
        is_question = self.clause.is_question and all(map(is_small_talk, later))
        is_polite = any(each.tags & {"may", "please", "propose", "asks"} for each in sentence)
        return is_question and not (is_polite or is_enquiry)

    def _is_of_others(self, core: Term, request: Request) -> bool:
        names = [t for t in self.clause.terms if "player" in t.tags and "filler" not in t.tags]
        # In "I take his seat", the other only owns it.
        takes = request.kind is Kind.JOIN and "me" in self.tags and self.tags & {"seat", "replace"}
        others = [term for term in self.clause.terms if "other" in term.tags]
        if any(not (takes and "possessor" in term.tags) for term in others):
            return True
        if len(names) > bool(request.name):
            return True
        if names and names[0].start < core.start and not self.tags & {"me", "take"}:
            return True
        at = self.clauses.index(self.clause)
        before = self.clauses[at - 1] if at else None
        if before is None or before.sentence != self.clause.sentence or "me" in self.tags:
            return False
        # "Bruno, join!"
        return len(before.terms) == 1 and before.tags <= {"player", "other"}

    def _may_be_an_order(self, core: Term, request: Request) -> bool:
        terms = self.clause.terms
        pairs = zip((None, *terms), terms, strict=False)
        has_number = any("number" in t.tags and not is_game_number(b, t) for b, t in pairs)
        takes_number = request.kind is Kind.EXTENSION or request.motion == "pause"
        if has_number and not (takes_number or "padding" in self.tags):
            return True
        if request.kind is Kind.STATUS and "undo" in self.tags:
            return True  # "Cancel my orders."
        if "order" in self.tags:
            return request.kind is not Kind.EXTENSION or "me" not in self.tags
        others = [each for each in self.clauses if each is not self.clause]
        if request.kind is Kind.STATUS and not self.tags & (_ASKING | {"what", "asks"}):
            # "My orders" is also the line above a list of them.
            return not all(is_small_talk(each) or Kind.STATUS in each.tags for each in others)
        is_vague = self._is_vague(core)
        if is_vague and request.kind in (Kind.JOIN, Kind.LEAVE, Kind.BACK) and has_orders(others):
            return True
        if request.kind in ENQUIRIES or self.tags & {"vote", "unvote"}:
            return False
        if not (is_vague or self.clause.unknown or request.motion):
            return False
        sentence = self._sentence()
        return self.setting.is_order(self.text[sentence[0].span.start : sentence[-1].span.stop])

    def _sentence(self) -> list[Clause]:
        return [each for each in self.clauses if each.sentence == self.clause.sentence]

    def _is_vague(self, core: Term) -> bool:
        """Words such as "leave" and "play" say little, until the game or a seat is named."""
        is_named = self.tags & {"game", "title", "numbered"} or (self.tags - core.tags) & {"seat"}
        return bool(core.tags & {"weak", "lone"}) and not is_named

    def _has_another_sense(self, core: Term, request: Request) -> bool:
        """As in "I'm leaving for work", "I'm off, until tomorrow" and "I'm back at the start"."""
        halves = [term for term in self.clause.terms if _is_half(term)]
        if request.kind is Kind.BACK:
            rivals = [t for t in self.clause.terms if {Kind.JOIN, "me", "weak"} <= t.tags]
            return bool(rivals) or any("time" not in term.tags for term in halves)
        if request.kind not in (Kind.JOIN, Kind.LEAVE) or not self._is_vague(core):
            return False
        if "propose" in self.tags and not self.tags & {"me", "want"}:
            return True  # "Let's play nice."
        asides = [each.tags - SMALL_TALK for each in self._sentence() if not each.unknown]
        return (bool(halves) and "padding" not in self.tags) or frozenset({"time"}) in asides

    def _certainty(self, core: Term, request: Request) -> bool | None:
        """Return whether the request is sure, or None if it is too doubtful to ask about."""
        unknown, tags, is_private = self.clause.unknown, self.tags, self.setting.is_private
        if unknown:
            return self._certainty_among_unknown(core, request)
        is_plan = "time" in tags and ("me" not in core.tags or "weak" in core.tags)
        if is_plan and request.kind in (Kind.JOIN, Kind.BACK):
            # "I'll play tomorrow" and "I'll come back on Monday" ask for nothing.
            return None
        others = [each for each in self.clauses if each is not self.clause]
        is_alone = all(is_small_talk(each) or each.tags & core.tags & CORES for each in others)
        is_asked = bool(tags & _ASKING)
        if (
            "lone" in core.tags
            and (not is_asked or "me" in core.tags)
            and len(_said(self.clause)) > 1
        ):
            return None
        if not is_alone and self._is_vague(core) and not (is_asked and "lone" not in core.tags):
            if request.kind in ENQUIRIES:
                return True if is_private and not has_orders(others) else None
            return False if is_private or is_asked else None
        sentence = self._sentence()
        if request.kind is Kind.EXTENSION and not is_asked and any(e.unknown for e in sentence):
            # "One more day and I win."
            return False if is_private else None
        if self._has_another_sense(core, request):
            return False if is_private or is_asked else None
        if not (is_asked or request.kind in ENQUIRIES) and any(e.unknown for e in sentence):
            # "Take a seat and enjoy the show."
            return False
        has_condition = any("if" in each.tags for each in sentence)
        return request.kind in ENQUIRIES or not ("unsure" in core.tags or has_condition)

    def _certainty_among_unknown(self, core: Term, request: Request) -> bool | None:
        unknown, tags, is_private = self.clause.unknown, self.tags, self.setting.is_private
        if is_private and request.kind in ENQUIRIES and "lone" not in core.tags:
            is_asked = self.clause.is_question or bool(tags & {"want", "may", "please", "asks"})
            return True if is_asked and len(unknown) <= _MOST_UNKNOWN else None
        speakers = [t for t in self.clause.terms if "me" in t.tags and t.start <= core.start]
        is_vague = self._is_vague(core) or core.tags == {"weak"}
        is_vague &= not (request.motion and tags & {"propose", "vote", "may"})
        # A plain word that opens its clause has no subject but the author.
        opens = all(term.start > core.start for term in unknown)
        if not speakers and is_private and opens and tags & _ASKING:
            speakers = [core]
        if not speakers or is_vague or len(unknown) > _MOST_UNKNOWN:
            return None
        # In "I think Zed should join", the unknown words may name who is to do it.
        is_parted = any(speakers[-1].start < each.start < core.start for each in unknown)
        is_of_another = speakers[-1] is core and unknown[0].start < core.start
        if (is_parted or is_of_another) and not (is_private and "want" in tags):
            return None
        return request.kind in ENQUIRIES


def _said(clause: Clause) -> set[str]:
    """The words that are more than small talk. Repeating one pads a message."""
    terms = (term for term in clause.terms if term.tags and not term.tags & SMALL_TALK)
    return {term.key for term in terms if not term.tags & {"what", "number"}}


def _is_half(term: Term) -> bool:
    return bool(term.tags) and term.tags <= _HALVES


def is_small_talk(clause: Clause) -> bool:
    return "padding" in clause.tags or all(term.tags & SMALL_TALK for term in clause.terms)


def has_orders(clauses: Sequence[Clause]) -> bool:
    return any("order" in each.tags and "padding" not in each.tags for each in clauses)


def is_game_number(before: Term | None, term: Term) -> bool:
    is_marked = "numbered" in term.tags or (before is not None and "game" in before.tags)
    return is_marked and term.key.isdecimal() and len(term.key) < 10
