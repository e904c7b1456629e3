"""Rules for the words around numbers: limits, remainders, dates and ordinals."""

from app.orders.prose.chunks import NUMBER, UNKNOWN, Chunk
from app.orders.prose.context import TERRITORY, Context, Rule, tagged, without
from app.orders.prose.frames import MARKERS
from app.orders.prose.languages import NO_TAGS

_SLIGHT = tagged("filler", "only", "article", "mine", "more", "least")
_BEFORE_A_LIMIT = (
    _SLIGHT | MARKERS | {"remain", "self", "state", "army", "if", "colon", "it", "until"}
)
_COUNTED = tagged("army", "new", "die", "point")


def _limit(context: Context, chunk: Chunk) -> None:
    """ "Until I am down to 3" is one marker and a number."""
    at, found = context.ahead(_BEFORE_A_LIMIT, NUMBER)
    if found.number is not None:
        chunk.tags = tagged("until", *(tag for tag in chunk.tags if "." in tag))
        context.at, found.tags = at, NUMBER
    else:
        chunk.tags = without(chunk.tags, {tag for tag in chunk.tags if tag.endswith("until")})


def _leaving(context: Context, chunk: Chunk) -> None:
    at, found = context.ahead(_SLIGHT | {"for", "remain", "with"}, NUMBER)
    if "once" in found.tags:
        found.number = 1
    if "departs" in chunk.tags and TERRITORY in found.names and "army" in context.before.tags:
        chunk.tags = tagged("from")
    elif found.number is not None and (context.has_said("all") or "but" not in chunk.tags):
        is_least = any("least" in each.tags for each in context.chunks[context.at : at])
        chunk.tags = tagged("leaving", "until") if is_least else tagged("leaving")
        context.at, found.tags = at, NUMBER
    elif context.has_said("verb:cancel") and context.has_said("all") and not chunk.senses:
        context.done.append(Chunk(chunk.start, chunk.end, tagged("but")))
        chunk.tags = tagged("verb:keep", "plain")  # "Cancel everything except the move".
    else:
        chunk.tags = without(chunk.tags, {"leaving", "departs"})


def _turn(context: Context, chunk: Chunk) -> None:
    """ "Turn 3" names this turn or another. In "this turn 3 armies…" it names none."""
    at, found = context.ahead()
    after = context.chunks[at + 1].tags if at + 1 < len(context.chunks) else NO_TAGS
    is_bare = "dated" in chunk.tags and "now" not in context.before.tags
    if is_bare and found.number is not None and not after & (_COUNTED | {"from"}):
        context.at, chunk.end = at + 1, found.end
        if context.turn not in (None, found.number):
            chunk.tags = tagged("later" if found.number > (context.turn or 0) else "past")


def _one(context: Context, chunk: Chunk) -> None:
    """ "Un ejército" counts, "un ataque" does not, and "una de las batallas" is no battle."""
    at, found = context.ahead(tagged("filler", "only", "more"))
    is_thing = bool(found.names) and TERRITORY not in found.names
    is_thing |= any(tag[-1] == "." for tag in found.tags)
    after = context.chunks[at + 1 : at + 3]
    is_labelled = chunk.number and any(tag.startswith("field:") for tag in context.before.tags)
    is_share = any(each.tags & {"army", "new", "card", "name"} for each in context.rest[1:5])
    is_share &= not any(t.startswith("field:") for each in after for t in each.tags)
    if "of" in found.tags and not is_share:
        chunk.tags, chunk.number = tagged("hedge"), None
    elif found.tags & _COUNTED and not any(t[-1] == "." for c in after[:1] for t in c.tags):
        chunk.tags, chunk.number = NUMBER, 1
    elif is_labelled:
        chunk.tags = NUMBER
    elif chunk.number is None or is_thing or found.tags & {"noun", "card", "label", "orders"}:
        chunk.tags, chunk.number = tagged("article", "single", *chunk.tags & {"another"}), None


def _once(context: Context, chunk: Chunk) -> None:
    """ "A single army" is a number, and "a single roll" is one round."""
    found = context.next()
    if "army" in found.tags:
        chunk.tags, chunk.number = NUMBER, 1
    elif found.tags == {"filler"} or "card" in found.names:
        chunk.tags = tagged("article")


def _some(context: Context, chunk: Chunk) -> None:
    """ "Unas Trincheras" is one card, and "unas tropas" is no number."""
    chunk.tags = tagged("article" if "card" in context.next().names else "hedge")


def _both(context: Context, chunk: Chunk) -> None:
    """ "Both A and B" counts nothing. Some languages repeat the word in place of "and"."""
    if context.has_said("pair"):
        chunk.tags, chunk.number = tagged("and"), None
    elif context.next("article").names and any(c.tags & {"and", "both"} for c in context.rest):
        chunk.tags, chunk.number = tagged("filler", "pair"), None


def _more(context: Context, chunk: Chunk) -> None:
    """ "Mais" joins two things, but in "mais uma" and "una trinchera más" it means "another"."""
    is_last = not context.rest or bool(context.next().tags & {"comma", "courtesy", "and"})
    if is_last and ("card" in context.before.names or "card" in context.before.tags):
        chunk.tags = tagged("more")
    elif chunk.tags & {"also", "but"}:
        chunk.tags = without(chunk.tags, {"more"})
    is_extra = context.before.number is not None and bool(
        context.next().tags & {"to", "in", "from"}
    )
    is_extra &= not context.next().tags & {"article"}
    if "and" in chunk.tags and (context.before.senses or context.before.tags & MARKERS or is_extra):
        chunk.tags = tagged("more")


def _ordinal(context: Context, chunk: Chunk) -> None:
    """ "The second battle" is "battle 2"."""
    nth = next((tag for tag in chunk.tags if tag.startswith("nth:")), None)
    if nth is None:
        return
    (at, found), place = context.ahead(), int(nth[4:])
    if any(tag.startswith("field:") for tag in found.tags) and "item" not in chunk.tags:
        context.done.append(found)
        context.at, chunk.tags, chunk.number = at + 1, NUMBER, place
    elif found.tags & {"orders", "noun"} and context.before.tags & {"article", "mine"}:
        chunk.tags = tagged(nth)
    elif context.follows({"in"}) and not found.tags & {"noun", "turn", "unknown", "army", "choice"}:
        chunk.tags, chunk.number = NUMBER, place
    elif "item" in chunk.tags and not context.done and not found.tags & {"turn"}:
        context.rank, chunk.tags = place, tagged("filler")
    elif place == context.rank + 1 or (not context.rank and _is_second_choice(context, found)):
        context.rank = place
        chunk.tags = tagged("comma" if "item" in chunk.tags and place > 1 else "filler")
        context.at += "choice" in found.tags
    else:
        chunk.tags = without(chunk.tags, {nth, "item"}) if not context.rank else UNKNOWN


def _is_second_choice(context: Context, found: Chunk) -> bool:
    """The first place of a list often goes unnumbered."""
    is_first = not context.done and bool(found.tags & {"comma", "colon"})
    return is_first or (context.has_said("name") and "choice" in found.tags)


def _remainder(context: Context, chunk: Chunk) -> None:
    """The "left" of "until 3 are left"."""
    if chunk.tags & {"remain", "there", "auxiliary"}:
        if any(each.tags & {"until", "leaving"} for each in context.done[-5:]):
            chunk.tags = tagged("filler")
        elif "remain" in chunk.tags:
            chunk.tags = without(chunk.tags, {"remain", "that"})


def _at_most(context: Context, chunk: Chunk) -> None:
    """ "Up to 4" leaves a number open, and "up to Peru" does not."""
    chunk.tags = tagged("to" if context.next("article").names else "hedge")


def _numbering(context: Context, chunk: Chunk) -> None:
    """ "N" is short for "number" only before one. Elsewhere it may be short for "not"."""
    is_counted = context.next().number is not None and bool(context.done)
    chunk.tags = tagged("filler") if is_counted else without(chunk.tags, {"numbering"})


def _particle(context: Context, chunk: Chunk) -> None:
    """ "Move in 5"."""
    found = context.next("article")
    if context.before.senses & {"move", "send"} and (found.number or "all" in found.tags):
        chunk.tags = tagged("filler")


def _next_share(context: Context, chunk: Chunk) -> None:
    """ "2 on Pyke the rest on Tarth" lacks only its comma."""
    said = [each for each in context.done[-6:] if not each.tags <= _SLIGHT | {"clitic", "army"}]
    ahead = [each for each in context.rest[:5] if not each.tags <= _SLIGHT | {"clitic", "army"}]
    if len(said) < 3 or len(ahead) < 2 or (chunk.number is None and "rest" not in chunk.tags):
        return
    amount, marker, place = said[-3:]
    is_share = (
        amount.number is not None and TERRITORY in place.names and TERRITORY in ahead[1].names
    )
    if is_share and marker.tags & ahead[0].tags & {"in", "to", "from"}:
        context.done.append(Chunk(chunk.start, chunk.end, tagged("comma")))


def _whole(context: Context, chunk: Chunk) -> None:
    """The 9 of "of my 9 armies in Peru, 5 attack" is no part of the order."""
    at, whole = context.ahead(tagged("article", "mine"))
    rest = context.chunks[at + 1 :]
    place = next((n for n, each in enumerate(rest[:4]) if TERRITORY in each.names), None)
    if context.done or whole.number is None or place is None:
        return
    if any(each.number is not None and each.number < whole.number for each in rest[place:]):
        chunk.tags, context.at = tagged("from"), at + 1 + place


def _everybody(context: Context, chunk: Chunk) -> None:
    """The "all" of "good evening all"."""
    is_last = not context.rest or "comma" in context.next().tags
    said = context.done[: -1 if "to" in context.before.tags else None]
    if is_last and said and "courtesy" in said[-1].tags and not context.has_said("name", "plain"):
        context.done[:] = said
        chunk.tags = tagged("courtesy")


def _unit(context: Context, chunk: Chunk) -> None:
    """ "Arm", "garrison" and the Italian "resto" are verbs only where an order begins."""
    if chunk.senses:
        is_verb, units = context.opens_segment or "self" in context.before.tags, {"army", "rest"}
        chunk.tags = chunk.tags - units if is_verb else chunk.tags & units


def _fallback(context: Context, chunk: Chunk) -> None:
    """Picks are ranked anyway, so "Peru, or else Brazil" lists two."""
    is_picking = context.has_said("verb:pick", "verb:choose", "verb:get")
    is_place = all(TERRITORY in each.names for each in context.chunks if each.names)
    chunk.tags = tagged("comma") if is_picking and is_place else without(chunk.tags, {"fallback"})


def _closing(context: Context, chunk: Chunk) -> None:
    _ordinal(context, chunk)
    _remainder(context, chunk)
    _next_share(context, chunk)


RULES: dict[str, Rule] = {
    "fallback": _fallback,
    "most": _at_most,
    "numbering": _numbering,
    "particle": _particle,
    "until": _limit,
    "leaving": _leaving,
    "turn": _turn,
    "one": _one,
    "once": _once,
    "some": _some,
    "both": _both,
    "more": _more,
    "of": _whole,
    "all": _everybody,
    "army": _unit,
    "rest": _unit,
    "": _closing,
}
