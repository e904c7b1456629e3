"""Rules for the words and signs that tie names together or stand for one."""

from app.engine import PLAYER
from app.orders.prose.chunks import NAME, Chunk
from app.orders.prose.context import TERRITORY, Context, Rule, tagged, without
from app.orders.prose.names import Found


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
    is_marked = context.before.tags & {"in", "to"} or "pronoun" in chunk.tags
    if len(pieces) == 1 and is_marked:
        chunk.tags, chunk.names = NAME, {"piece": pieces[0].names["piece"]}
    elif (is_marked or "against" in context.before.tags) and (player := _player_meant(context)):
        context.done += [Chunk(chunk.start, chunk.end, tagged("in"))] * ("pronoun" in chunk.tags)
        chunk.tags, chunk.names = NAME, player
    elif "attack" in context.before.senses and "first" in context.before.tags:
        chunk.tags = tagged("it", "pronoun")  # "Ataco ela".


def _dative(context: Context, chunk: Chunk) -> None:
    """ "No me fío de Ana, así que le juego el Espía"."""
    if "first" in context.next().tags and (player := _player_meant(context)):
        context.done.append(Chunk(chunk.start, chunk.end, tagged("to")))
        chunk.tags, chunk.names = NAME, player


def _player_meant(context: Context) -> Found:
    """The only player or place of the sentence, if a player, and named in an earlier clause."""
    named = [c for c in context.chunks if c.names.keys() & {PLAYER, TERRITORY}]
    pauses = [c.start for c in context.done if c.tags & {"comma", "so"}]
    is_earlier = len(named) == 1 and bool(pauses) and named[0].start < pauses[-1]
    return named[0].names if is_earlier and list(named[0].names) == [PLAYER] else {}


def _defenders(context: Context, chunk: Chunk) -> None:
    """The 3 of "attack the 3 armies of Peru" and "attack Peru's 3 armies" are not mine."""
    said = [each for each in context.done[-4:] if not each.tags & {"to", "owner", "article"}]
    lead, rest = context.before.tags, context.rest[:4]
    if not rest or "army" not in rest[0].tags or not any("with" in c.tags for c in context.rest):
        return
    is_placed = len(rest) > 2 and rest[1].tags & {"of", "in"}
    if "owner" in lead and len(said) > 1 and "attack" in said[-2].senses:
        context.done.pop()
        chunk.tags, chunk.number, context.at = tagged("filler"), None, context.at + 1
    elif "article" in lead and said and "attack" in said[-1].senses and is_placed:
        chunk.tags, chunk.number, context.at = tagged("against"), None, context.at + 2


def _compound(context: Context, chunk: Chunk) -> None:
    """ "Cancel the Peru attack" is read as "cancel the attack Peru"."""
    is_led = len(context.done) > 2 and context.done[-2].tags & {"article", "mine"}
    is_amended = context.has_said("verb:cancel", "verb:change", "verb:keep", "do")
    if is_led and is_amended and context.before.names and "first" not in chunk.tags:
        name = context.done.pop()
        context.done.append(Chunk(name.start, chunk.end, chunk.tags))
        chunk.tags, chunk.names, chunk.is_mended = NAME, name.names, name.is_mended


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
    "dative": _dative,
    "noun": _compound,
    "number": _defenders,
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
