"""Finds the requests in a message. A clause is one if the tags of its words fit a kind."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from app.features.forum.requests.words import Clause, Table, Tags, Term, clauses_in, codes, key_of

LONGEST_MESSAGE = 2000
"""Only this much of a message is searched."""
_MOST_UNKNOWN = 3


class Kind(StrEnum):
    """The values are tags in the vocabularies, and are stored in questions."""

    JOIN = "join"
    """Before the start, a new seat. After it, a vacant one."""
    LEAVE = "leave"
    """Before the start, a withdrawal. After it, a resignation."""
    BACK = "back"
    EXTENSION = "extension"
    VOTE = "vote"
    HELP = "help"
    STATUS = "status"
    AWAITED = "awaited"
    LINK = "link"
    NEW_LINK = "new_link"


ENQUIRIES = frozenset({Kind.HELP, Kind.STATUS, Kind.AWAITED, Kind.LINK})
"""The kinds that change nothing."""
_MOTIONS = frozenset({"pause", "resume", "draw", "concede"})
_CORES = frozenset(Kind) - {Kind.VOTE} | _MOTIONS
_PAIRS = {
    Kind.AWAITED: frozenset({"who", "pending"}),
    Kind.HELP: frozenset({"how", "usage"}),
    Kind.EXTENSION: frozenset({"more", "time"}),
}
"""Kinds that two words make together, in either order: "who … missing", "another … day"."""
_VOTING = frozenset({"vote", "unvote", "against"})
_ASKING = frozenset({"me", "want", "may", "please", "propose", "vote"})
_SMALL_TALK = frozenset({"filler", "please", "padding", "game", "yes", "title", "numbered"})


@dataclass(frozen=True, slots=True)
class Request:
    kind: Kind
    is_sure: bool = True
    """If not, its author is asked before anything changes."""
    motion: str | None = None
    in_favour: bool = True
    name: str | None = None
    """The seat to take, or to concede to."""
    game: int | None = None
    phrase: str = ""
    """The dice phrase of one who joins."""


@dataclass(frozen=True, slots=True)
class Setting:
    """What the words of a message can refer to."""

    is_private: bool = True
    players: Collection[str] = ()
    ignored: Collection[str] = ()
    """The names of the bot and of the author."""
    titles: Mapping[int, str] = field(default_factory=dict)
    things: Collection[str] = ()
    """The names that orders use, such as territories and cards."""
    is_order: Callable[[str], bool] = lambda text: False

    def names(self) -> Table:
        named = {
            "order": self.things,
            "filler": self.ignored,
            "title": self.titles.values(),
            "player": self.players,
        }
        table = {key_of(name): frozenset({tag}) for tag, names in named.items() for name in names}
        both = {key_of(name) for name in self.ignored} & {key_of(name) for name in self.players}
        return table | dict.fromkeys(both, frozenset({"player", "filler"}))


@dataclass(frozen=True, slots=True)
class Recognised:
    requests: list[Request]
    rest: str
    """The message without the clauses that made them."""
    speaks_of_orders: bool = False
    """Whether the rest has a word or a name that orders use."""


def recognise(text: str, setting: Setting) -> Recognised:
    """Read it in the language that knows most of its words. A tie goes to the fewest requests."""
    names, head = setting.names(), text[:LONGEST_MESSAGE]
    readings = [clauses_in(head, code, names) for code in codes()]
    unknown = [
        sum(not term.tags for each in clauses for term in each.terms) for clauses in readings
    ]
    best = [each for each, count in zip(readings, unknown, strict=True) if count == min(unknown)]
    clauses = max(best, key=lambda each: (_has_negation(each), len(_requests(text, each, setting))))
    found = _requests(text, clauses, setting)
    game = _game_named(clauses, setting)
    used = [clause for clause, _ in found]
    has_orders = _has_orders([each for each in clauses if each not in used])
    requests: dict[Kind, Request] = {}
    for clause, request in reversed(found):
        if request.is_sure or request.kind not in requests:
            requests[request.kind] = replace(request, game=game)
        text = text[: clause.span.start] + text[clause.span.stop :]
    if Kind.LEAVE in requests and requests.keys() & {Kind.JOIN, Kind.BACK, Kind.EXTENSION}:
        requests = {kind: replace(each, is_sure=False) for kind, each in requests.items()}
    return Recognised([requests[kind] for kind in Kind if kind in requests], text, has_orders)


def game_chosen(text: str, setting: Setting) -> int | None:
    """Return the game that a message names by title or number, if it says nothing else."""
    for code in codes():
        clauses = clauses_in(text[:LONGEST_MESSAGE], code, setting.names())
        terms = [term for clause in clauses for term in clause.terms]
        if all(term.tags & (_SMALL_TALK | {"number"}) for term in terms):
            is_bare = len(terms) == 1 and terms[0].key.isdecimal() and len(terms[0].key) < 10
            return int(terms[0].key) if is_bare else _game_named(clauses, setting)
    return None


def _has_negation(clauses: Sequence[Clause]) -> bool:
    return any("not" in clause.tags for clause in clauses)


def _game_named(clauses: Sequence[Clause], setting: Setting) -> int | None:
    for clause in clauses:
        for before, term in zip((None, *clause.terms), clause.terms, strict=False):
            if _is_game_number(before, term):
                return int(term.key)
            titled = [id for id, title in setting.titles.items() if key_of(title) == term.key]
            if "title" in term.tags and len(titled) == 1:
                return titled[0]
    return None


def _is_game_number(before: Term | None, term: Term) -> bool:
    is_marked = "numbered" in term.tags or (before is not None and "game" in before.tags)
    return is_marked and term.key.isdecimal() and len(term.key) < 10


def _requests(
    text: str, clauses: Sequence[Clause], setting: Setting
) -> list[tuple[Clause, Request]]:
    if any("joke" in clause.tags for clause in clauses):
        return []
    pairs = ((clause, _Reader(text, clause, clauses, setting).request()) for clause in clauses)
    return [(clause, request) for clause, request in pairs if request]


class _Reader:
    """Reads one clause, among the others of its message."""

    def __init__(
        self, text: str, clause: Clause, clauses: Sequence[Clause], setting: Setting
    ) -> None:
        self.text, self.clause, self.clauses, self.setting = text, clause, clauses, setting
        self.tags = clause.tags

    def request(self) -> Request | None:
        found = self._core()
        if found is None:
            return self._pair()
        core, request = found
        if "how" in self.tags and request.kind not in ENQUIRIES:
            is_plain = not (self.tags & {"order", "other", "not"} or self.clause.unknown)
            return Request(Kind.HELP) if is_plain else None
        if self._is_withheld(core, request) or self._is_of_others(core, request):
            return None
        if self._may_be_an_order(core, request):
            return None
        is_sure = self._certainty(core, request)
        return None if is_sure is None else replace(request, is_sure=is_sure)

    def _pair(self) -> Request | None:
        tags, unknown = self.tags, self.clause.unknown
        kind = next((kind for kind, pair in _PAIRS.items() if pair <= tags), None)
        if kind is None or tags & {"order", "player", "hedge", "if", "said"}:
            return None
        if kind in ENQUIRIES:
            leads = bool(self.clause.terms[0].tags & {"who", "how", "may"})
            is_asked = self.clause.is_question or self.setting.is_private or leads
            return Request(kind) if is_asked and len(unknown) < _MOST_UNKNOWN else None
        if unknown or tags & {"not", "other", "question"} or not tags & {"want", "may", "please"}:
            return None
        return Request(kind)

    def _core(self) -> tuple[Term, Request] | None:
        """Return the term that says what is asked for, and the request if nothing spoils it."""
        terms, tags = self.clause.terms, self.tags
        cores = [term for term in terms if term.tags & _CORES]
        for vague in ("lone", "weak"):
            cores = [term for term in cores if vague not in term.tags] or cores
        kinds = frozenset().union(*(term.tags & _CORES for term in cores))
        name = next((term for term in terms if "player" in term.tags), None)
        named = self.text[name.start : name.end].lstrip("@") if name else None
        if "not" in tags:
            return self._giving_up()
        if (motions := tags & _MOTIONS) or (tags & _VOTING and not kinds - {Kind.JOIN}):
            return self._vote(motions, named) if kinds <= _MOTIONS | {Kind.JOIN} else None
        if not kinds and "seat" in tags and tags & {"take", "want", "may"}:
            seat = next(term for term in terms if "seat" in term.tags)
            return replace(seat, tags=frozenset({"weak"})), Request(Kind.JOIN, name=named)
        if kinds == {Kind.JOIN, Kind.BACK}:
            cores, kinds = [t for t in cores if Kind.BACK in t.tags], frozenset({Kind.BACK})
        if len(kinds) != 1:
            return None
        kind = Kind(*kinds)
        takes_name = kind is Kind.JOIN and tags & {"seat", "replace"}
        return cores[0], Request(kind, name=named if takes_name else None)

    def _giving_up(self) -> tuple[Term, Request] | None:
        """The one negation that asks for something: "I can't play any more"."""
        for term in self.clause.terms:
            goes_on = "continue" in term.tags and "cannot" in self.tags
            if goes_on or (term.tags & {"continue", Kind.JOIN} and "anymore" in self.tags):
                is_plain = not self.tags & {"time", Kind.LEAVE}
                core = replace(term, tags=frozenset({"me", "weak"}))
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
        if any(each.tags - _SMALL_TALK == {"not"} and not each.unknown for each in later):
            return True  # "Resign, never!"
        is_question = self.clause.is_question and all(map(is_small_talk, later))
        is_polite = any(each.tags & {"may", "please", "propose", "asks"} for each in sentence)
        return is_question and not (is_polite or is_enquiry)

    def _is_of_others(self, core: Term, request: Request) -> bool:
        names = [t for t in self.clause.terms if "player" in t.tags and "filler" not in t.tags]
        if "other" in self.tags or len(names) > bool(request.name):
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
        has_number = any("number" in t.tags and not _is_game_number(b, t) for b, t in pairs)
        takes_number = request.kind is Kind.EXTENSION or request.motion == "pause"
        if has_number and not (takes_number or "padding" in self.tags):
            return True
        if "order" in self.tags:
            return request.kind is not Kind.EXTENSION or "me" not in self.tags
        others = [each for each in self.clauses if each is not self.clause]
        if request.kind is Kind.STATUS and not self.tags & (_ASKING | {"what", "asks"}):
            # "My orders" is also the line above a list of them.
            return not all(is_small_talk(each) or Kind.STATUS in each.tags for each in others)
        is_vague = self._is_vague(core)
        if is_vague and request.kind in (Kind.JOIN, Kind.LEAVE, Kind.BACK) and _has_orders(others):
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

    def _certainty(self, core: Term, request: Request) -> bool | None:
        """Return whether the request is sure, or None if it is too doubtful to ask about."""
        unknown, tags, is_private = self.clause.unknown, self.tags, self.setting.is_private
        if unknown and is_private and request.kind in ENQUIRIES and "lone" not in core.tags:
            is_asked = self.clause.is_question or bool(tags & {"want", "may", "please"})
            return True if is_asked and len(unknown) <= _MOST_UNKNOWN else None
        if unknown:
            speakers = [t for t in self.clause.terms if "me" in t.tags and t.start <= core.start]
            is_vague = self._is_vague(core) or core.tags == {"weak"}
            is_vague &= not (request.motion and tags & {"propose", "vote", "may"})
            if not speakers or is_vague or len(unknown) > _MOST_UNKNOWN:
                return None
            # In "I think Zed should join", the unknown words may name who is to do it.
            is_parted = any(speakers[-1].start < each.start < core.start for each in unknown)
            is_of_another = speakers[-1] is core and unknown[0].start < core.start
            if (is_parted or is_of_another) and not (is_private and "want" in tags):
                return None
            return request.kind in (*ENQUIRIES, Kind.BACK)
        is_plan = "time" in tags and ("me" not in core.tags or "weak" in core.tags)
        if is_plan and request.kind in (Kind.JOIN, Kind.BACK):
            # "I'll play tomorrow" and "I'll come back on Monday" ask for nothing.
            return None
        others = [each for each in self.clauses if each is not self.clause]
        is_alone = all(is_small_talk(each) or each.tags & core.tags & _CORES for each in others)
        is_asked = bool(tags & _ASKING)
        if (
            "lone" in core.tags
            and (not is_asked or "me" in core.tags)
            and len(_said(self.clause)) > 1
        ):
            return None
        if not is_alone and self._is_vague(core) and not (is_asked and "lone" not in core.tags):
            if request.kind in ENQUIRIES:
                return True if is_private and not _has_orders(others) else None
            return False if is_private or is_asked else None
        sentence = self._sentence()
        if request.kind is Kind.EXTENSION and not is_asked and any(e.unknown for e in sentence):
            # "One more day and I win."
            return False if is_private else None
        has_condition = any("if" in each.tags for each in sentence)
        return request.kind in ENQUIRIES or not ("unsure" in core.tags or has_condition)


def _said(clause: Clause) -> set[str]:
    """The words that are more than small talk. Repeating one pads a message."""
    terms = (term for term in clause.terms if term.tags and not term.tags & _SMALL_TALK)
    return {term.key for term in terms if not term.tags & {"what", "number"}}


def is_small_talk(clause: Clause) -> bool:
    return "padding" in clause.tags or all(term.tags & _SMALL_TALK for term in clause.terms)


def _has_orders(clauses: Sequence[Clause]) -> bool:
    return any("order" in each.tags and "padding" not in each.tags for each in clauses)
