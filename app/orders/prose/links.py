"""Rules for the words and signs that tie names together or stand for one."""

from app.orders.prose.chunks import NAME, Chunk
from app.orders.prose.context import TERRITORY, Context, Rule, tagged, without


def _pronoun(context: Context, chunk: Chunk) -> None:
    if "from" in context.before.tags:
        chunk.tags = tagged("there")


def _place(context: Context, chunk: Chunk) -> None:
    """ "Da li" and "de la", typed without the accent of "there"."""
    if "from" in context.before.tags and "first" in context.next().tags and not chunk.senses:
        chunk.tags = tagged("there")


def _person(context: Context, chunk: Chunk) -> None:
    """ "Tap the Archer and play the Old blade on him"."""
    pieces = [each for each in context.done if "piece" in each.names]
    is_marked = context.before.tags & {"in", "to"} or "in" in chunk.tags
    if len(pieces) == 1 and is_marked:
        chunk.tags, chunk.names = NAME, {"piece": pieces[0].names["piece"]}
    elif "attack" in context.before.senses and "first" in context.before.tags:
        chunk.tags = tagged("it", "pronoun")  # "Ataco ela".


def _link(context: Context, chunk: Chunk) -> None:
    """ "Peru - Brasil" and "Peru x Brasil"."""
    if TERRITORY in context.before.names and TERRITORY in context.next().names:
        chunk.tags = tagged("to" if "dash" in chunk.tags else "against")


def _hyphen(context: Context, chunk: Chunk) -> None:
    is_pair = TERRITORY in chunk.names and TERRITORY in context.before.names
    if is_pair and context.words[chunk.start].hyphenated:
        context.done.append(Chunk(chunk.start, chunk.start + 1, tagged("to")))


def _slash(context: Context, chunk: Chunk) -> None:
    """Between two names it offers a choice. Before another verb it divides orders."""
    ahead = [each for each in context.rest[:3] if each.senses or "slash" in each.tags]
    if ahead and ahead[0].senses and context.has_said("name"):
        chunk.tags = tagged("then")
    elif any("colon" in each.tags for each in context.rest[1:2]) and not context.next().names:
        chunk.tags = tagged("comma")  # "From: Peru / Armies: 3".


def _vague(context: Context, chunk: Chunk) -> None:
    """In "my capital of Peru", the name says which one."""
    if "of" in context.next().tags and TERRITORY in context.next("of", "article").names:
        chunk.tags, context.at = tagged("filler"), context.at + 1
    elif TERRITORY in context.next("article").names:
        chunk.tags = tagged("filler")


def _under(context: Context, chunk: Chunk) -> None:
    """ "Put Peru under Blockade"."""
    if context.before.names and "card" in context.next("article", "one").names:
        chunk.tags = tagged("with")
    else:
        chunk.tags = without(chunk.tags, {"under"})


def _so(context: Context, chunk: Chunk) -> None:
    """ "Distribuo assim:"."""
    if "colon" in context.next().tags:
        chunk.tags = tagged("filler")


def _departure(context: Context, chunk: Chunk) -> None:
    """ "I am out of the alliance"."""
    if "ally" in context.next("article", "mine").senses and "self" in context.before.tags:
        chunk.tags = tagged("verb:leave", "first")


def _receives(context: Context, chunk: Chunk) -> None:
    """ "Peru gets 3 from Brazil" names its target first."""
    place = context.before
    if TERRITORY in place.names and "card" in context.next("article", "mine", "one").names:
        chunk.tags = tagged("with")
    elif TERRITORY in place.names:
        context.done.insert(-1, Chunk(place.start, place.end, tagged("to")))
        chunk.tags = tagged("verb:put", "plain")
    else:
        chunk.tags = tagged("state")


def _off(context: Context, chunk: Chunk) -> None:
    """ "Take it off battle 2" cancels, and "take 2 off Peru" moves."""
    taking = next((each for each in reversed(context.done) if "fetch" in each.senses), None)
    if TERRITORY in context.next("article").names:
        chunk.tags = tagged("from")
    elif taking:
        taking.tags = tagged("verb:cancel", *(tag for tag in taking.tags if ":" not in tag))


def _repeats(context: Context, chunk: Chunk) -> None:
    """In "la Colombia la attacco", the second "la" is the object, and "attacco" is a verb."""
    found = context.next()
    if context.before.names and "first" in found.tags and "noun" in found.tags:
        found.tags -= {"noun"}
    if context.before.names and "first" in found.tags and TERRITORY in context.before.names:
        place = context.before
        if not any(each.senses or each.tags & {"from", "in"} for each in context.done):
            context.done.insert(-1, Chunk(place.start, place.end, tagged("to")))


def _clitic(context: Context, chunk: Chunk) -> None:
    _place(context, chunk)
    _repeats(context, chunk)


RULES: dict[str, Rule] = {
    "pronoun": _pronoun,
    "clitic": _clitic,
    "person": _person,
    "dash": _link,
    "times": _link,
    "name": _hyphen,
    "slash": _slash,
    "vague": _vague,
    "under": _under,
    "so": _so,
    "from": _departure,
    "receives": _receives,
    "off": _off,
}
