"""A condition that a game can keep: "If Peru is attacked, use Trenches" is one order."""

from collections.abc import Sequence
from dataclasses import replace

from app.orders.prose.chunks import BLOCKERS, Chunk
from app.orders.prose.context import TERRITORY, tagged
from app.orders.prose.segments import Part, Segment, Verb

_FIGHTS = {"attack", "defend"}
_PLAYING = {"use", "play", "arm", "counter", "defend", "send", "put"}
_OF_A_CONDITION = {"if", "past", "other", "state"}


def with_standing_condition(segments: list[Segment], is_standing: bool) -> list[Segment]:
    """Among standing orders the "if" may be left out: "Always defend Peru with Trenches"."""
    chunks = [chunk for each in segments for chunk in each.chunks]
    if counter := _as_counter(segments, chunks):
        return [counter]
    verbs = [verb for each in segments for verb in each.verbs]
    parts = [part for each in segments for part in each.parts]
    conditions = sum("if" in chunk.tags for chunk in chunks)
    if conditions > 1:
        return _one_by_one(segments, is_standing)
    others = [verb for verb in verbs if not verb.senses & _FIGHTS]
    if not (conditions or is_standing) or len(others) > 1:
        return segments
    has_card = any("card" in part.names and TERRITORY not in part.names for part in parts)
    if not has_card or _is_blocked(segments, others, conditions):
        return segments
    sides = {_side(chunks, at) for at, chunk in enumerate(chunks) if chunk.senses & _FIGHTS}
    if len(sides) != 1 or None in sides or not _governs(chunks):
        return segments
    parts = [part for part in parts if not _is_every(part)]
    return [_order(segments[0], f"if-{sides.pop()}", others, parts)]


def _one_by_one(segments: list[Segment], is_standing: bool) -> list[Segment]:
    """ "Artillery if I attack, Bunker if I am attacked". Each must be an order, or none is."""
    orders, run = [], list[Segment]()
    for segment in segments:
        run.append(segment)
        conditions = sum("if" in chunk.tags for each in run for chunk in each.chunks)
        if conditions == 1 and (found := with_standing_condition(run, is_standing)) is not run:
            orders.append(replace(found[0], joiner="then"))
            run = []
    return segments if run else orders


def _as_counter(segments: Sequence[Segment], chunks: Sequence[Chunk]) -> Segment | None:
    """ "If Ana plays Embargo on me, I use Smugglers" is what arming a counter means."""
    parts = [part for each in segments for part in each.parts]
    counters = [part for part in parts if list(part.names) == ["counter"]]
    if len(counters) != 1 or sum("if" in chunk.tags for chunk in chunks) != 1:
        return None
    ids, verbs = counters[0].names["counter"], [v for each in segments for v in each.verbs]
    events = [part for part in parts if part.names.get("card") == ids]
    players = [replace(part, roles=tagged("from")) for part in parts if part.is_player]
    is_named = events or any(f"card:{each}" in verb.tags for verb in verbs for each in ids)
    is_plain = len(parts) == 1 + len(events) + len(players) and len(players) < 2
    is_plain &= all(verb.senses & _PLAYING for verb in verbs) and len(verbs) <= 2
    if not (is_named and is_plain) or _is_blocked(segments, [], 1):
        return None
    return _order(segments[0], "counter", [], counters + players)


def _order(first: Segment, sense: str, verbs: list[Verb], parts: Sequence[Part]) -> Segment:
    whole = Segment("", [replace(first.chunks[0], tags=tagged(f"verb:{sense}"))])
    whole.verbs = [Verb(tagged("first"), tagged(sense), is_noun=False), *verbs]
    whole.parts, whole.tags = [replace(part, is_fronted=False) for part in parts], {"self"}
    return whole


def _is_blocked(segments: Sequence[Segment], others: Sequence[Verb], conditions: int) -> bool:
    tags = {tag for each in segments for tag in each.tags}
    chunks = [chunk for each in segments for chunk in each.chunks]
    if tags & BLOCKERS - _OF_A_CONDITION or "you" in tags:
        return True
    if not conditions and any(c.tags & BLOCKERS and "always" not in c.tags for c in chunks):
        return True
    if any(each.unknown or each.joiner == "or" for each in segments):
        return True
    if "wants" not in tags and any(verb.tags & BLOCKERS for verb in others):
        return True
    return any(chunk.tags <= {"past", "other", "person", "possessive"} for chunk in chunks)


def _governs(chunks: Sequence[Chunk]) -> bool:
    """Whether the condition, if there is one, is about a battle."""
    start = next((at for at, chunk in enumerate(chunks) if "if" in chunk.tags), None)
    verbs = [chunk for chunk in chunks[start:] if chunk.senses]
    return start is None or bool(verbs and verbs[0].senses & _FIGHTS)


def _side(chunks: Sequence[Chunk], at: int) -> str | None:
    """Whether the player is `attacked` or `attacking`, by this verb and the words before it."""
    verb, start = chunks[at], at
    while start and not chunks[start - 1].tags & {"if", "comma", "colon"}:
        start -= 1
    lead = chunks[max(start, at - 4) : at]
    if "noun" in verb.tags and start and start == at and chunks[at - 1].tags & {"nominal"}:
        return "attacked"
    tags = {tag for chunk in lead for tag in chunk.tags}
    is_noun = "noun" in verb.tags and bool(tags & {"article", "mine", "in", "of", "suffers"})
    tags |= {tag for chunk in chunks[at + 1 : at + 2] for tag in chunk.tags & {"anyone"}}
    if "defend" in verb.senses or "past" in verb.tags or tags & {"suffers", "anyone"}:
        return "attacked"
    if is_noun:
        tags |= {tag for chunk in chunks[at + 1 : at + 2] for tag in chunk.tags & {"mine"}}
        is_mine = "mine" in tags or (bool(lead) and "in" in lead[-1].tags)
        return "attacking" if is_mine else "attacked" if start else None
    if "first" in verb.tags or "self" in tags:
        return "attacking"
    is_named = any(chunk.names and TERRITORY not in chunk.names for chunk in lead) and start > 0
    if "third" in verb.tags or is_named or tags & {"state", "object"}:
        return "attacked"
    # Only "when attacking" and "cuando ataque yo" leave no doubt about who attacks.
    is_mine = any("self" in chunk.tags for chunk in chunks[at + 1 : at + 2])
    return "attacking" if not start or is_mine or not lead else None


def _is_every(part: Part) -> bool:
    """The "all" of "in all my attacks"."""
    return part.is_quantity and part.number is None and part.units == {"all"}
