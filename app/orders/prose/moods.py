"""Rules for the words that give an order in one place, and deny or doubt it in another."""

from app.orders.prose.chunks import BLOCKERS, Chunk
from app.orders.prose.context import TERRITORY, Context, Rule, tagged, without
from app.orders.prose.frames import MARKERS

_BEFORE_A_WIN = tagged("filler", "only", "article", "mine", "more", "self", "it", "state", "remain")
_AROUND_A_VALUE = MARKERS | {"article", "army"}
_FILLER = tagged("filler")


def _win(context: Context, chunk: Chunk) -> None:
    """ "If I take it" is the one condition that an attack can carry."""
    at, found = context.ahead(_BEFORE_A_WIN, {"won"})
    if "won" in found.tags and "other" not in found.tags:
        chunk.tags, chunk.end, context.at = tagged("winning"), found.end, at + 1


def _permit(context: Context, chunk: Chunk) -> None:
    """ "Pode colocar meus exércitos" asks the moderator to. After a name, it is said to a player."""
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


def _causes(context: Context, chunk: Chunk) -> None:
    """ "Have 4 armies attack"."""
    verb = next((each for each in context.rest[1:] if each.senses), None)
    found = context.next("article", "mine", "filler", "one", "once")
    is_led = found.names or found.tags & {"number", "army", "all"}
    if context.opens_segment and is_led and verb and "plain" in verb.tags:
        chunk.tags = _FILLER


def _that(context: Context, chunk: Chunk) -> None:
    """ "Que ataquen…" commands, and ", que llego tarde" gives a reason."""
    found = context.next("filler", "article", "mine")
    is_led = {"third", "plain"} <= found.tags and "noun" not in found.tags
    is_led |= TERRITORY in found.names or "army" in found.tags or found.number is not None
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
    "permit": _permit,
    "ought": _ought,
    "becomes": _becomes,
    "auxiliary": _auxiliary,
    "causes": _causes,
    "that": _that,
    "contrast": _contrast,
    "against": _against,
    "someday": _someday,
    "farewell": _farewell,
    "attempt": _attempt,
    "polite": _polite,
    "agreed": _agreed,
    "possessive": _possessive,
}
