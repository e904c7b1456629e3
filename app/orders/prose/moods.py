"""Rules for the words that give an order in one place, and deny or doubt it in another."""

from itertools import takewhile

from app.orders.prose.chunks import BLOCKERS, UNKNOWN, Chunk
from app.orders.prose.context import TERRITORY, Context, Rule, tagged, without
from app.orders.prose.frames import MARKERS

_BEFORE_A_WIN = tagged("filler", "only", "article", "mine", "more", "self", "it", "state", "remain")
_AROUND_A_VALUE = MARKERS | {"article", "army"}
_FILLER = tagged("filler")


def _win(context: Context, chunk: Chunk) -> None:
    """ "If I take it" is the one condition that an attack can carry."""
    at, found = context.ahead(_BEFORE_A_WIN, {"won"})
    is_passive = any(
        "past" in each.tags and each.senses for each in context.chunks[at + 1 : at + 2]
    )
    if "won" in found.tags and "other" not in found.tags and not is_passive:
        chunk.tags, chunk.end, context.at = tagged("winning"), found.end, at + 1


def _permit(context: Context, chunk: Chunk) -> None:
    """ "Pode colocar meus exércitos" asks the moderator to. After a name, a player is asked."""
    is_theirs = any(list(each.names) == ["player"] for each in context.done)
    is_request = context.opens_segment and not is_theirs and bool(context.next("filler").senses)
    chunk.tags = tagged("filler" if is_request or context.has_said("if") else "hedge")


def _ought(context: Context, chunk: Chunk) -> None:
    """ "My armies should go to China" orders, and "should Peru be attacked" is a condition."""
    if context.opens_segment and TERRITORY in context.next("article").names:
        chunk.tags = tagged("if")
    elif context.has_said("new", "actually") and not context.has_said("self", "you", "hedge"):
        chunk.tags = _FILLER


def _becomes(context: Context, chunk: Chunk) -> None:
    """ "Correction: the attack is with 6"."""
    if context.has_said("actually", "replacing") and context.has_said("noun"):
        chunk.tags = _FILLER
    elif not chunk.tags & BLOCKERS:
        chunk.tags = tagged("hedge")


def _auxiliary(context: Context, chunk: Chunk) -> None:
    """ "My 5 armies are marching"."""
    found = context.next()
    if context.has_said("mine") and context.is_gerund(found) and not found.tags & BLOCKERS:
        chunk.tags = _FILLER


def _passive(context: Context, chunk: Chunk) -> None:
    """ "Peru will be attacked by 4 armies from Brazil"."""
    verb, subject = context.next(), context.before
    is_participle = "past" in verb.tags or not ("noun" in verb.tags or context.is_gerund(verb))
    if not (verb.senses and is_participle) or context.has_said("if", "self"):
        is_aside = context.has_said("if") and bool(verb.senses)
        chunk.tags = tagged("state") if is_aside else without(chunk.tags, {"passive"})
        return
    chunk.tags, verb.tags = _FILLER, verb.tags - BLOCKERS | {"plain"}
    if TERRITORY in subject.names and not context.has_said("number", "army", "all"):
        context.done.insert(-1, Chunk(subject.start, subject.end, tagged("to")))
    for each in context.rest[1:2]:
        each.tags = (
            tagged("with") if each.tags & {"via", "from"} and _counts(context) else each.tags
        )


def _counts(context: Context) -> bool:
    return any(each.number is not None or "all" in each.tags for each in context.rest[2:4])


def _reflexive(context: Context, chunk: Chunk) -> None:
    """The "se" of "já que ninguém se mexe" is no "if"."""
    is_reason = context.has_said("because") and context.before.tags & {"nothing", "other"}
    has_subject = context.before.names or context.before.tags & {"army", "new"}
    if is_reason or (has_subject and context.next("it", "has").tags == UNKNOWN):
        chunk.tags = _FILLER


def _causes(context: Context, chunk: Chunk) -> None:
    """ "Have 4 armies attack"."""
    verb = next((each for each in context.rest[1:] if each.senses), None)
    found = context.next("article", "mine", "filler", "one", "once")
    is_led = found.names or found.tags & {"number", "army", "all", "new"}
    if context.opens_segment and is_led and verb and "plain" in verb.tags:
        chunk.tags = _FILLER
    else:
        chunk.tags = without(chunk.tags, {"causes"})


def _that(context: Context, chunk: Chunk) -> None:
    """ "Que ataquen…" commands, and ", que llego tarde" gives a reason."""
    found = context.next("filler", "article", "mine")
    is_led = {"third", "plain"} <= found.tags and "noun" not in found.tags
    is_led |= (
        TERRITORY in found.names or bool(found.tags & {"army", "new"}) or found.number is not None
    )
    is_idle = all(c.tags & BLOCKERS or not (c.senses or c.names) for c in context.rest)
    if not context.done and is_led:
        chunk.tags = _FILLER
    elif context.before.tags & {"comma", "and"} and is_idle and not found.tags & {"not", "state"}:
        chunk.tags = tagged("because")


def _contrast(context: Context, chunk: Chunk) -> None:
    """ "With 6, not with 4" corrects a number or a place."""
    rest = context.rest[:5]
    values = [each for each in rest if each.number is not None or TERRITORY in each.names]
    is_bare = len(rest) < 5 and all(c in values or c.tags & _AROUND_A_VALUE for c in rest)
    if context.before.tags & {"comma", "and"} and is_bare and len(values) == 1:
        chunk.tags = tagged("replacing")
        return
    at, other = context.ahead(tagged("article"))
    said = [each for each in context.done if not each.tags & {"comma", "and"}]
    is_closed = any("comma" in each.tags for each in context.chunks[at + 1 : at + 2])
    is_pair = TERRITORY in other.names and bool(said) and TERRITORY in said[-1].names
    if is_pair and is_closed and context.before is not said[-1] and other.names != said[-1].names:
        chunk.tags, context.at = _FILLER, at + 2  # "Peru, not Brazil, with 4".


def _no_longer(context: Context, chunk: Chunk) -> None:
    """ "I no longer attack Peru" and "não ataco mais o Peru" cancel that order."""
    words = list(takewhile(lambda each: not each.names, context.rest[:6]))
    verbs = [each for each in words if each.senses]
    marks = [each for each in (chunk, *words) if "longer" in each.tags]
    for each in marks if not verbs else ():
        each.tags -= {"and"}  # The "più" of "non mi fido più di Ana" joins nothing.
    if len(verbs) != 1 or not marks or verbs[0].tags & BLOCKERS or words == context.rest[:6]:
        return
    # Without an article, "não compro mais cartas" only declines more of them.
    is_definite = "article" in words[-1].tags or chunk in marks or "attack" in verbs[0].senses
    if is_definite and not context.has_said("if"):
        for each in marks:
            each.tags = _FILLER
        chunk.tags = tagged("verb:cancel", "first")
        verbs[0].tags = tagged("noun", *(tag for tag in verbs[0].tags if ":" in tag))


def _corrects(context: Context, chunk: Chunk) -> None:
    """ "No wait" takes an order back, unless only new values follow it."""
    rest = [each for each in context.rest if "comma" not in each.tags]
    is_values = all(c.names or c.number or c.tags & _AROUND_A_VALUE for c in rest)
    if rest and is_values and context.has_said("name"):
        while context.before.tags & {"not", "comma"}:
            context.done.pop()
        context.done.append(Chunk(chunk.start, chunk.end, tagged("comma")))
        chunk.tags = tagged("actually")
    else:
        chunk.tags = without(chunk.tags, {"corrects"})


def _judging(context: Context, chunk: Chunk) -> None:
    """ "Hard to attack Peru", "nice attack" and "risky: attack Peru" only speak of an order."""
    found = context.next("to")
    is_predicate = bool(found.senses) and ("first" not in found.tags or "noun" in found.tags)
    is_predicate &= not context.has_said("verb:use", "do", "name", "number")
    if is_predicate or ("chat" in chunk.tags and "colon" in found.tags):
        chunk.tags = tagged("hedge")
    else:
        chunk.tags = without(chunk.tags, {"judging"})


def _former(context: Context, chunk: Chunk) -> None:
    """ "My previous attack" is a saved order only where one is amended."""
    amending = {"verb:cancel", "verb:change", "verb:keep", "verb:add", "also", "replacing", "keep"}
    is_amended = any(each.tags & amending for each in context.chunks)
    chunk.tags = _FILLER if is_amended else tagged("past")


def _everywhere(context: Context, chunk: Chunk) -> None:
    """ "If I am attacked anywhere" is what a standing order without a place means."""
    is_standing = any(each.tags & {"if", "always"} for each in context.chunks)
    chunk.tags = (
        _FILLER if is_standing else tagged("nothing" if "nothing" in chunk.tags else "hedge")
    )


def _meanwhile(context: Context, chunk: Chunk) -> None:
    """ "Mientras 2 atacan Perú" joins two orders, and "mientras pueda" is a condition."""
    has_order = any(each.senses for each in context.done)
    verbs = [each for each in context.rest if each.senses]
    if has_order and context.next().number and verbs and "third" in verbs[0].tags:
        chunk.tags = tagged("and")


def _request(context: Context, chunk: Chunk) -> None:
    """ "Could you move 3, please" asks the moderator to, if nobody else is named first."""
    is_polite = any("wants" in each.tags for each in context.chunks)
    if is_polite and context.opens_segment and not context.has_said("name", "if"):
        chunk.tags = _FILLER


def _wanted(context: Context, chunk: Chunk) -> None:
    """ "I would like 3 armies moved"."""
    lead = context.done[-6:]
    is_wish = any({"wants", "self"} <= each.tags for each in lead) or (
        any("wants" in each.tags for each in lead) and context.has_said("self")
    )
    is_unbroken = not any(each.senses or each.tags & {"comma", "and", "but"} for each in lead)
    if chunk.senses and is_wish and is_unbroken and context.before.tags & {"army", "new"}:
        chunk.tags = chunk.tags - BLOCKERS | {"plain"}


def _accepted(context: Context, chunk: Chunk) -> None:
    """What follows "I accept the alliance" only says whose it is: "that Ana offered me"."""
    is_offered = "offer" in chunk.senses and bool(chunk.tags & {"past", "third"})
    leads_to_offer = chunk.tags & {"that", "pronoun", "possessive", "has"} and any(
        each.senses & {"offer", "ally"} for each in context.rest[:4]
    )
    if not (is_offered or leads_to_offer):
        return
    if any(each.tags & {"comma", "and", "but", "if"} for each in context.done[-4:]):
        return
    if any("accept" in each.senses and not each.tags & BLOCKERS for each in context.done):
        chunk.tags = _FILLER


def _any(context: Context, chunk: Chunk) -> None:
    """ "Counter any Embargo"."""
    found = context.next()
    is_kind = "counter" in found.names or ("noun" in found.tags and context.follows({"in"}))
    if is_kind and not context.has_said("not"):
        chunk.tags = tagged("article")


def _against(context: Context, chunk: Chunk) -> None:
    """ "I have decided against attacking"."""
    if context.before.tags & {"self", "state"} and context.next("article").senses:
        chunk.tags = tagged("not")


def _someday(context: Context, chunk: Chunk) -> None:
    """ "For next turn" is a reason to buy or keep a card, and a date for any other order."""
    senses = {sense for each in context.done for sense in each.senses}
    is_reason = senses & {"buy", "get", "hold"} and not senses & {"attack", "move", "use"}
    chunk.tags = tagged("because" if is_reason else "later")


def _farewell(context: Context, chunk: Chunk) -> None:
    """The "tomorrow" of "see you all tomorrow" dates no order."""
    at, found = context.ahead(tagged("all", "courtesy", "article", "in"))
    if "later" in found.tags:
        context.at = at + 1 + any("turn" in each.tags for each in context.chunks[at + 1 : at + 2])


def _attempt(context: Context, chunk: Chunk) -> None:
    """ "I'll try to attack" is an order, and "try attacking" is a dare."""
    chunk.tags = tagged("filler" if "self" in context.before.tags else "hedge")


def _polite(context: Context, chunk: Chunk) -> None:
    """ "Good luck attacking Peru" and "sorry for the attack" only speak of an order."""
    found = context.next()
    if found.tags & {"for", "with", "in", "of"} or (found.senses and context.is_gerund(found)):
        chunk.tags |= {"state"}


def _leading(context: Context, chunk: Chunk) -> None:
    """ "Ok attack Peru" is an order. "Enough attacking" and "your turn to attack" are not."""
    found, verb = context.next(), context.next("to", "of", "article", "courtesy")
    is_bound = "closing" in chunk.tags or context.is_gerund(found)
    is_bound |= bool(found.tags & {"to", "of"}) and "article" not in found.tags
    is_finite = "first" in verb.tags and "article" not in found.tags
    if verb.senses and is_bound and not is_finite and "opening" not in chunk.tags:
        chunk.tags = tagged("hedge")


def _agreed(context: Context, chunk: Chunk) -> None:
    """A closing "right" asks, with or without its question mark."""
    if context.done and not context.rest:
        chunk.tags = tagged("ask")
    elif "courtesy" not in chunk.tags:
        chunk.tags = without(chunk.tags, {"agreed"})


def _possessive(context: Context, chunk: Chunk) -> None:
    """In "Poland attacks with all its armies", nobody else is meant."""
    names = [each.names for each in context.done if each.names]
    if names and all(TERRITORY in each for each in names) and context.has_said("third"):
        chunk.tags = tagged("article") if "army" in context.next().tags else chunk.tags


RULES: dict[str, Rule] = {
    "if": _win,
    "passive": _passive,
    "permit": _permit,
    "ought": _ought,
    "becomes": _becomes,
    "auxiliary": _auxiliary,
    "reflexive": _reflexive,
    "causes": _causes,
    "that": _that,
    "not": _no_longer,
    "corrects": _corrects,
    "judging": _judging,
    "former": _former,
    "everywhere": _everywhere,
    "meanwhile": _meanwhile,
    "request": _request,
    "past": _wanted,
    "any": _any,
    "contrast": _contrast,
    "against": _against,
    "someday": _someday,
    "farewell": _farewell,
    "attempt": _attempt,
    "polite": _polite,
    "courtesy": _leading,
    "agreed": _agreed,
    "possessive": _possessive,
    "": _accepted,
}
