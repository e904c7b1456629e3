"""Rules for sentences in which a card in play acts: "the Archer takes the Lantern"."""

from app.orders.prose.chunks import BLOCKERS, Chunk
from app.orders.prose.context import Context, Rule, tagged, without

PIECE = "piece"
_LEADING = ("article", "mine", "one")


def _is_subject(context: Context) -> bool:
    """Whether the chunk before this one is a card in play that opens its clause."""
    for chunk in reversed(context.done[:-1]):
        if chunk.tags & {"comma", "colon", "dash", "and", "then"}:
            break
        if not chunk.tags & {"article", "mine", "courtesy", "filler", "now"} or chunk.senses:
            return False
    return PIECE in context.before.names


def _marked_subject(context: Context, *marker: str) -> list[Chunk]:
    """Takes the subject out of the sentence, and returns it after a word for its role."""
    subject = context.done.pop()
    if context.before.tags & {"article", "mine"}:
        context.done.pop()
    return [Chunk(subject.start, subject.end, tagged(*marker)), subject]


def _put_after(context: Context, name: Chunk, chunks: list[Chunk]) -> None:
    """Unmarked names of one kind are told apart by their sequence."""
    at = context.chunks.index(name, context.at) + 1
    context.chunks[at:at] = chunks


def _gains(context: Context, chunk: Chunk) -> None:
    """ "The Archer gets +2 prowess" and "the Archer takes the Lantern"."""
    found = context.next(*_LEADING)
    # "Takes 2 prowess" may add or take away.
    is_amount = found.number is not None and (
        "increases" in chunk.tags or context.words[found.start].is_signed
    )
    if _is_subject(context) and is_amount:
        context.done += _marked_subject(context, "to", "field:target")
        chunk.tags = tagged("verb:modify", "plain")
    elif _is_subject(context) and "card" in found.names:
        _put_after(context, found, _marked_subject(context, "to"))
        chunk.tags = tagged("verb:bear", "plain")
    else:
        chunk.tags = without(chunk.tags, {"gains", "increases"})


def _hands(context: Context, chunk: Chunk) -> None:
    """ "The Scout gives the Lantern to the Archer" says who bears it."""
    pieces = [each for each in context.rest if PIECE in each.names]
    if len(pieces) < 2 or chunk.tags & BLOCKERS:
        return
    if "dative" in context.before.tags:
        context.done.pop()  # The "le" of "le da el farol al arquero".
    if _is_subject(context):
        _put_after(context, pieces[1], _marked_subject(context, "from"))
        chunk.tags = tagged("verb:give", "plain")


def _supports(context: Context, chunk: Chunk) -> None:
    """ "The Scout supports the Archer", or "…faces the strike, and the Scout supports"."""
    if not _is_subject(context):
        chunk.tags = without(chunk.tags, {"supports"})
        return
    subject = _marked_subject(context, "with")
    if PIECE in context.next(*_LEADING, "to").names:
        _put_after(context, context.next(*_LEADING, "to"), subject)
        chunk.tags = tagged("verb:face", "plain")
    elif context.has_said("verb:face", "verb:check"):
        chunk.tags = tagged("filler")
        while context.before.tags & {"comma", "and"}:
            context.done.pop()
        context.done += subject
    else:
        context.done += subject
        chunk.tags = tagged("unknown")


def _tries(context: Context, chunk: Chunk) -> None:
    """ "The Scout tries to influence…" is no dare."""
    if _is_subject(context) and context.next().senses:
        chunk.tags = tagged("filler")
    else:
        chunk.tags = without(chunk.tags, {"tries"})


def _taps_to(context: Context, chunk: Chunk) -> None:
    """In "I tap the Archer to play the Lantern", the tap is part of playing it."""
    at, found = context.ahead(tagged(*_LEADING, "to"))
    link, verb = [*context.chunks[at + 1 : at + 3], chunk, chunk][:2]
    is_purpose = link.tags & {"to", "for"} and verb.senses & {"play", "equip", "influence"}
    if PIECE in found.names and is_purpose and not chunk.tags & BLOCKERS:
        chunk.tags = tagged("verb:tap-for", *(tag for tag in chunk.tags if ":" not in tag))
        link.tags = verb.tags = tagged("filler")
        context.chunks[context.at : at] = [Chunk(found.start, found.end, tagged("with"))]


RULES: dict[str, Rule] = {
    "gains": _gains,
    "verb:give": _hands,
    "supports": _supports,
    "tries": _tries,
    "verb:tap": _taps_to,
}
