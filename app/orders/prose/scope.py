"""Decides which segments of a sentence speak for the player, here and now.

Talk that plainly gives no order is passed over. Whatever might be an order, or might change one,
is refused, so that nothing meant is dropped and nothing unmeant is saved.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from app.engine import PLAYER
from app.i18n import Message, msg
from app.orders.naming import excerpt, too_large
from app.orders.prose.chunks import BLOCKERS
from app.orders.prose.segments import BARE, Part, Segment
from app.orders.prose.standing import with_standing_condition
from app.orders.prose.words import Sentence

REASONS = {
    "ask": msg("A question gives no order."),
    "if": msg("A condition or a threat gives no order."),
    "report": msg("A remark about somebody else gives no order."),
    "later": msg("A plan for a later turn gives no order."),
    "retract": msg("It is not clear that this is meant as an order."),
    "hedge": msg("It is not clear that this is meant as an order."),
    "past": msg("A report of the past gives no order."),
    "other": msg("A remark about somebody else gives no order."),
    "not": msg("A negation gives no order."),
    "nothing": msg("A negation gives no order."),
    "state": msg("This gives no order."),
}
TALK = msg("This gives no order.")
NO_FIT = msg("These words do not make one order.")
_WHOLE_SENTENCE = ("ask", "if", "report", "later", "retract", "hedge")
_ASIDE = {PLAYER, "region", "continent"}
"""Kinds of names that talk is full of."""
_LEADING = {"actually", "instead", "also"}
"""Said before a pause, these belong to the order after it."""
_ALLIANCE = {"ally", "accept", "offer"}


@dataclass(slots=True)
class Scope:
    segments: list[Segment] = field(default_factory=list)
    """Those that give orders."""
    reason: Message | None = None
    is_refused: bool = False
    """Whether the sentence stops the message. Otherwise one with a reason is passed over."""
    blocker: str = ""
    addressed: list[Part] = field(default_factory=list)


def scope_of(sentence: Sentence, segments: list[Segment], is_standing: bool) -> Scope:
    if sentence.is_question:
        is_retracted = any("retract" in each.tags for each in segments)
        return Scope(reason=REASONS["ask"], is_refused=is_retracted, blocker="ask")
    if any(_is_quoted(sentence, each) for each in segments):
        # Some people mark the lines of a list with ">", so such a line is not passed over.
        is_item = sentence.line.lstrip().startswith(">") and all(map(is_clean, segments))
        return Scope(reason=REASONS["report"], is_refused=is_item, blocker="report")
    segments = _without_reasons(with_standing_condition(segments, is_standing))
    for before, segment in zip([None, *segments], segments, strict=False):
        _mark_subject(segment, before)
    if stopped := _stopped(segments):
        return stopped
    segments = without_chat(segments)
    for lead, segment in pairwise(segments):
        if not has_content(lead):
            segment.tags |= lead.tags & _LEADING
        if not has_content(segment):
            lead.tags |= segment.tags & {"wants"}
    orders = [each for each in segments if is_clean(each) and has_content(each)]
    orders = [each for at, each in enumerate(orders) if not _is_vocative(each, orders[:at])]
    talk = [each for each in segments if not is_clean(each)]
    if doubtful := next((each for each in talk if _may_be_an_order(each)), None):
        return _refused(doubtful)
    if not orders:
        blocker = next((tag for tag in REASONS for each in talk if tag in each.tags), "")
        return Scope(reason=REASONS.get(blocker, TALK), blocker=blocker)
    if len(orders) > 1 and _is_threat(orders[0], orders[1]):
        return Scope([], REASONS["if"], True, "if")
    return _among_talk(segments, orders, talk)


def _is_threat(first: Segment, second: Segment) -> bool:
    """ "Break the alliance and I attack" tells somebody else what not to do."""
    verb = first.verbs[0] if first.verbs else None
    if verb is None or verb.is_noun or "noun" in verb.tags or first.is_first_person:
        return False
    is_marked = (first.tags | verb.senses) & {"mine", "new", "orders", "wants", "cancel", "change"}
    is_own = bool(is_marked) and "ally" not in first.senses
    is_command = "plain" in verb.tags and not any(part.is_fronted for part in first.parts)
    return is_command and not is_own and second.joiner == "and" and second.is_first_person


def without_chat(segments: Sequence[Segment]) -> list[Segment]:
    """Small talk is dropped where a pause parts it from the rest. Before "and" it may be a dare."""
    kept: list[Segment] = []
    for segment, after in zip(segments, [*segments[1:], None], strict=False):
        is_dare = after and after.joiner in ("and", "then", "verb") and not after.is_chat
        if after and after.joiner == "colon" and _is_idle_heading(segment):
            continue
        if not segment.is_chat or is_dare:
            segment.unknown += segment.chat if segment.is_chat else []
            kept.append(segment)
    return kept


def _is_idle_heading(segment: Segment) -> bool:
    """ "Just one thing today:" or "A quiet turn for the Starks:", with every word known."""
    is_known = bool(segment.chat) and set(segment.unknown) <= set(segment.chat)
    is_named = any(part.names and "house" not in part.names for part in segment.parts)
    is_linked = segment.tags & (BLOCKERS - {"state"} | {"it", "army", "card", "new"})
    return is_known and not (is_named or is_linked or segment.senses & {"cancel", "change"})


def _is_quoted(sentence: Sentence, segment: Segment) -> bool:
    return any(chunk.senses and sentence.words[chunk.start].is_quoted for chunk in segment.chunks)


def is_clean(segment: Segment) -> bool:
    return not segment.unknown and not segment.tags & BLOCKERS


def has_content(segment: Segment) -> bool:
    is_marked = any(tag.startswith(("flag:", "named:")) for tag in segment.tags)
    return bool(segment.verbs or segment.parts or is_marked or "winning" in segment.tags)


def things_in(segment: Segment) -> list[Part]:
    """The places, cards and the like that it names beyond doubt."""
    return [part for part in segment.parts if part.names.keys() - _ASIDE and not part.is_short]


def _is_vocative(segment: Segment, before: Sequence[Segment]) -> bool:
    is_name = not segment.verbs and all(p.is_player and p.roles == BARE for p in segment.parts)
    is_listed = before and (segment.joiner in ("and", "colon") or not before[-1].parts)
    return bool(segment.parts) and is_name and not is_listed


def _mark_subject(segment: Segment, before: Segment | None) -> None:
    """Tags the segment `other` if somebody else is the one who acts."""
    players = [p for p in segment.parts if p.is_player and p.roles & {"bare", "of"}]
    is_mine = any("first" in v.tags for v in segment.verbs[:1])
    if segment.verbs:
        fronted = [part for part in players if part.is_fronted]
        chunks = segment.chunks
        verb_at = next(at for at, chunk in enumerate(chunks) if chunk.senses)
        is_mine = is_mine and not segment.verbs[0].is_noun
        is_mine |= any("self" in chunk.tags for chunk in chunks[max(0, verb_at - 1) : verb_at])
        has_subject = bool(fronted) and not is_mine
        verb = segment.verbs[0].tags
        is_left = before is not None and any("leaving" in part.roles for part in before.parts)
        if (
            "third" in verb
            and not is_left
            and not verb & {"first", "plain", "noun"}
            and "self" not in segment.tags
            and not (
                before
                and is_clean(before)
                and segment.joiner == "and"
                and before.verbs[:1]
                and "third" in before.verbs[0].tags
            )
            and not any("label" in c.tags for c in chunks[:verb_at])
        ):
            has_subject |= not any(
                part.is_fronted or (part.roles == BARE and part.is_quantity)
                for part in segment.parts
            )
        if is_mine:
            addressed = [part for part in fronted if part.roles == BARE]
            segment.addressed += addressed
            segment.parts = [part for part in segment.parts if part not in addressed]
    else:
        has_subject = len(segment.parts) > 1 and segment.parts[0] in players
    if has_subject or ("you" in segment.tags and _is_yours(segment)):
        segment.tags.add("other")


def _is_yours(segment: Segment) -> bool:
    """Whether "you" may be the one who acts, as it is not in "I attack you"."""
    if not segment.verbs or not segment.is_first_person:
        return True
    verb_at = max(at for at, chunk in enumerate(segment.chunks) if chunk.senses)
    comes_first = any("you" in chunk.tags for chunk in segment.chunks[:verb_at])
    is_first = "first" in segment.verbs[0].tags
    return comes_first and not is_first and not segment.senses & _ALLIANCE


def _without_reasons(segments: list[Segment]) -> list[Segment]:
    """Drops a closing "because…", unless an order may hide in it."""
    at = next((at for at, each in enumerate(segments) if each.joiner == "because"), None)
    if at is None:
        return segments
    is_order = [is_clean(each) and each.verbs and each.parts for each in segments[at:]]
    if at and not any(is_order[1:]):
        is_taken_back = any("retract" in each.tags for each in segments[at:])
        is_open = any(each.joiner in ("or", "but") for each in segments[at:])
        return segments if is_taken_back or is_open else segments[:at]
    segments[at].tags |= {"state", "reason"}
    return segments


def _stopped(segments: Sequence[Segment]) -> Scope | None:
    """A question, a condition or a doubt reaches over its whole sentence."""
    looks_like_order = [bool(each.verbs or things_in(each)) for each in segments]
    for at, segment in enumerate(segments):
        if segment.joiner == "or" and (at == 0 or any(looks_like_order)):
            return Scope([], msg("This leaves a choice open. Say which you mean."), True, "or")
        blocker = next((tag for tag in _WHOLE_SENTENCE if tag in segment.tags), None)
        if blocker is None:
            continue
        before = segment.chunks[
            : next(i for i, c in enumerate(segment.chunks) if blocker in c.tags)
        ]
        comes_late = any(is_clean(each) and has_content(each) for each in segments[:at]) or (
            blocker != "later"
            and any(chunk.senses and not chunk.tags & BLOCKERS for chunk in before)
        )
        is_order = any(_is_live(each) and each.parts for each in segments)
        is_refused = is_order and (comes_late or blocker == "hedge")
        return Scope([], REASONS[blocker], is_refused or blocker == "retract", blocker)
    return None


def _is_live(segment: Segment) -> bool:
    is_blocked = segment.tags & {"other", "not", "nothing"}
    return not is_blocked and any(not verb.tags & BLOCKERS for verb in segment.verbs)


def _may_be_an_order(segment: Segment) -> bool:
    """Whether talk with an unknown or a blocking word may still be meant as an order."""
    tags, things = segment.tags, things_in(segment)
    verbs = [verb for verb in segment.verbs if not verb.tags & BLOCKERS]
    numbers = [part for part in segment.parts if part.number is not None]
    acts = [verb for verb in verbs if not verb.is_noun]
    if tags & {"not", "nothing"}:
        lead = next(chunk for chunk in segment.chunks if chunk.tags != {"self"})
        is_first = bool(lead.tags & {"not", "nothing", "without"})
        if things and not segment.verbs and not is_first and not tags & {"state", "past", "other"}:
            return True
        return bool(acts and (things or numbers)) and not _negates_verb(segment)
    if "reason" in tags:
        return False
    if tags & {"past", "other"}:
        is_mine = any("first" in verb.tags for verb in acts) or _follows_self(segment)
        is_command = bool(segment.chunks[0].senses) and "plain" in segment.chunks[0].tags
        return bool(acts and (things or numbers)) and (is_mine or is_command)
    if "state" in tags:
        is_counted = numbers and (len(things) > 1 or "has" not in tags)
        return bool(things and (is_counted or verbs or "new" in tags)) or "alliance" in tags
    is_led = bool(segment.chunks[0].senses) or _follows_self(segment)
    is_said = any("first" in verb.tags for verb in acts) or (bool(acts) and is_led)
    return bool(things or is_said or (verbs and segment.parts) or (numbers and tags & {"army"}))


def _follows_self(segment: Segment) -> bool:
    pairs = zip(segment.chunks, segment.chunks[1:], strict=False)
    return any("self" in one.tags and two.senses and not two.tags & BLOCKERS for one, two in pairs)


def _negates_verb(segment: Segment) -> bool:
    """Whether the negation stands before the verb, with no strange word between them."""
    is_negated = False
    for chunk in segment.chunks:
        if chunk.senses:
            return is_negated or "without" in segment.verbs[0].roles
        is_negated = bool(chunk.tags & {"not", "nothing"}) or (
            is_negated and "unknown" not in chunk.tags
        )
    return False


def _among_talk(
    segments: Sequence[Segment], orders: list[Segment], talk: Sequence[Segment]
) -> Scope:
    places = {id(each): at for at, each in enumerate(segments)}
    for remark in talk:
        later = [each for each in orders if places[id(each)] > places[id(remark)]]
        if later and not _leaves_alone_next(remark, later[0], segments[places[id(remark)] + 1]):
            is_plain = len(later) == len(orders) and not any(e.is_first_person for e in later)
            is_plain = is_plain and bool(remark.verbs) and bool(remark.tags & {"past", "other"})
            return replace(_refused(remark), is_refused=not is_plain)
        if len(later) < len(orders) and not _leaves_alone_last(remark, orders):
            return _refused(remark)
    addressed = [part for each in segments for part in each.addressed]
    named = [e for e in segments if is_clean(e) and e.parts and not any(e is o for o in orders)]
    addressed += [part for each in named for part in each.parts]
    named = [e for e in named if "polite" not in segments[max(0, places[id(e)] - 1)].tags | e.tags]
    greeted_first = any("greets" in each.tags for each in segments[: places[id(orders[0])] + 1])
    if (named or greeted_first) and not any(each.is_first_person for each in orders):
        if any(v.tags & {"plain", "third"} and not v.is_noun for e in orders for v in e.verbs):
            return Scope([], REASONS["other"], True, "other")
        if named and not any(each.verbs for each in orders):
            return Scope([], REASONS["other"], True, "other")
    return Scope(orders, addressed=addressed)


def _leaves_alone_next(remark: Segment, order: Segment, after: Segment) -> bool:
    """Whether the order stands by itself after this remark."""
    joiner, is_mine = after.joiner, order.is_first_person and bool(order.verbs)
    if joiner == "so" or "reason" in remark.tags:
        return bool(order.verbs or things_in(order)) and (is_mine or not remark.tags & {"other"})
    is_contrast = joiner == "but" or bool(order.tags & {"only", "instead", "now"})
    if remark.tags & {"not", "nothing"}:
        is_whole = bool(remark.verbs or remark.tags & {"orders", "card", "state"})
        is_whole |= "pass" in order.senses and not order.parts and len(remark.chunks) > 1
        is_apart = joiner in ("comma", "colon") and (is_mine or not remark.parts)
        return is_whole and bool(order.verbs) and (is_contrast or is_apart)
    if remark.tags & {"past", "state"}:
        is_whole = len(remark.chunks) > 1 and not remark.tags & {"orders", "turn"} - order.tags
        is_whole = is_whole or bool(remark.verbs) or remark.tags & BLOCKERS == {"state"}
        is_heading = joiner == "colon" and "orders" in remark.tags and "mine" in remark.tags
        if is_heading and remark.tags & BLOCKERS == {"state"}:
            return True
        is_theirs = bool(remark.tags & {"other", "you"}) or "turn" in order.tags
        is_theirs |= any(part.is_player for part in remark.parts)
        is_apart = joiner == "comma" or (joiner == "colon" and "you" in remark.tags)
        return is_whole and is_mine and (is_contrast or (is_apart and is_theirs))
    is_heading = joiner == "colon" and "orders" in remark.tags
    is_greeting = joiner in ("comma", "colon") and "courtesy" in remark.chunks[0].tags
    return (is_heading or is_greeting) and "other" not in remark.tags and not remark.parts


def _leaves_alone_last(remark: Segment, orders: Sequence[Segment]) -> bool:
    """Whether this remark cannot change the order before it."""
    if remark.tags & {"not", "nothing"}:
        is_other_order = bool(remark.verbs) or bool(remark.tags & {"card"})
        is_echo = any(remark.senses & each.senses for each in orders) and not things_in(remark)
        is_other_order &= not is_echo or bool(remark.tags & {"nothing", "more"})
        return is_other_order and not remark.unknown and not remark.tags & {"it", "clitic"}
    if remark.joiner not in ("comma", "so", "and") or "orders" in remark.tags:
        return False
    if any(part.number is not None for part in remark.parts):
        return False
    if "past" in remark.tags:
        return bool(remark.tags & {"other", "you"})
    return "courtesy" in remark.chunks[0].tags and not things_in(remark)


def _refused(segment: Segment) -> Scope:
    blocker = next((tag for tag in REASONS if tag in segment.tags), "")
    if segment.unknown and blocker in ("", "state"):
        return Scope([], not_understood(segment.unknown[0]), True)
    return Scope([], REASONS[blocker or "state"], True, blocker)


def not_understood(text: str) -> Message:
    return too_large(text) or msg("“{text}” is not understood here.", text=excerpt(text))
