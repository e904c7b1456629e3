"""What has happened to a player since they last looked."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sqlalchemy import bindparam, delete, select, tuple_

from app.engine import Line, Refused, Viewer
from app.features.playback.models import SeenRow
from app.features.playback.schemas import SeenMark
from app.features.playback.service import happenings_in
from app.i18n import Message, msg, nmsg
from app.referee.playback import Moment
from app.server.db.upserts import insert_into
from app.server.play import LoadedGame, Seat
from app.server.play.history import log_of, undone_windows
from app.server.site import Site
from app.server.web import RequestContext

MOST_PHASES = 24
"""A longer absence is told from this far back."""
_MOST_LINES, _ENOUGH_LINES, _MOST_NAMED = 5, 3, 4
_CORRECTIONS = ("edit", "rollback")
_SEEN = select(SeenRow.phase, SeenRow.steps, SeenRow.entries).where(
    SeenRow.game_id == bindparam("game_id"), SeenRow.seat == bindparam("seat")
)


@dataclass(frozen=True, slots=True)
class News:
    lines: Sequence[Line]
    more: int
    steps: int
    since: SeenMark
    until: SeenMark


def news_of(game: LoadedGame, viewer: Viewer, seat: int) -> News:
    now, row = game.row.window, next(iter(game.rows(_SEEN, seat=seat)), None)
    seen = SeenMark(phase=max(1, now - MOST_PHASES))
    if row and row.phase >= seen.phase:
        seen = SeenMark(phase=row.phase, steps=row.steps, entries=row.entries)
    undone, since = undone_windows(game), None
    moments: list[Moment] = []
    threats: list[Moment] = []
    numbers = [each for each in range(seen.phase, now + 1) if each not in undone]
    phases = happenings_in(game, viewer, numbers or [now])
    for number in numbers:
        happened = phases[number]
        start = seen.steps if number == seen.phase else 0
        for place, moment in enumerate(happened.moments[start:], start):
            if place in happened.own:
                continue
            since = since or SeenMark(phase=number, steps=place)
            moments.append(moment)
            if moment.is_battle:
                threats.clear()
            elif moment.cue.kind == "threat" and number >= now - 1 and game.window:
                threats.append(moment)
    log = log_of(game, Viewer(seat), seen.phase)
    read = min(seen.entries, sum(each.window == seen.phase for each in log))
    corrections = [Line(Message(**e.message)) for e in log[read:] if e.action in _CORRECTIONS]
    notes = [Line(Message(**each.message)) for each in reversed(log[read:]) if each.to == seat]
    lines = [*corrections[-2:], *_lines(moments, threats, notes, seat)]
    until = SeenMark(
        phase=now,
        steps=phases[now].lasting,
        entries=sum(each.window == now for each in log),
    )
    more = max(0, len(lines) - _MOST_LINES)
    return News(lines[:_MOST_LINES], more, len(moments), since or until, until)


def save_for_caller(ctx: RequestContext, game_id: int, seen: SeenMark) -> None:
    ctx.require_caller()
    with ctx.read_game(game_id) as game:
        seat = ctx.require_seat(game).number
        if not 1 <= seen.phase <= game.row.window:
            raise Refused(msg("That phase has not begun."))
    ctx.count_change()
    mark_seen(ctx.site, game_id, seat, seen)


def mark_seen(site: Site, game_id: int, seat: int, seen: SeenMark) -> None:
    """Move the mark, but never back: a page left open on another device may be old."""
    values = seen.model_dump()
    is_behind = tuple_(SeenRow.phase, SeenRow.steps, SeenRow.entries) < tuple(values.values())
    with site.db.write() as session:
        insert = insert_into(session, SeenRow).values(game_id=game_id, seat=seat, **values)
        session.execute(
            insert.on_conflict_do_update(
                index_elements=["game_id", "seat"], set_=values, where=is_behind
            )
        )


def forget_seen(game: LoadedGame, seat: Seat) -> None:
    """A seat's new player has not read what the old one read."""
    game.session.execute(delete(SeenRow).filter_by(game_id=game.id, seat=seat.number))


def _lines(
    moments: Sequence[Moment], threats: Sequence[Moment], notes: Sequence[Line], seat: int
) -> list[Line]:
    """The gravest first, and within a kind the latest first."""
    told = [each for each in reversed(moments) if each.cue.kind not in ("battle", "threat")]
    ranked: dict[int, list[Line]] = defaultdict(list)
    for moment in told:
        if _rank(moment, seat) == 3 and any(_owners([moment], seat)):
            continue  # "You took…" says it already.
        ranked[_rank(moment, seat)] += [Line(line.text, seat=line.seat) for line in moment.lines]
    lines = [
        *ranked[0],
        *_owners(moments, seat),
        *_threats(threats, seat),
        *notes,
        *_battles([each for each in moments if each.is_battle], seat),
        *ranked[1],
        *ranked[2],
    ]
    return lines + ranked[3][: max(0, _ENOUGH_LINES - len(lines))]


def _rank(moment: Moment, seat: int) -> int:
    cue, event = moment.cue, moment.event
    if event and event.kind in ("won", "eliminated") and cue.kind == "news":
        return 0
    if seat in cue.others or (event and seat in (event.to or ())):
        return 1
    return 2 if cue.kind == "news" else 3 if cue.seat == seat else 4


def _places(names: Sequence[str]) -> Message:
    names = list(dict.fromkeys(names))
    if len(names) > _MOST_NAMED:
        return nmsg("{n} territory", "{n} territories", len(names))
    return Message("{places:territory}", {"places": names})


def _owners(moments: Sequence[Moment], seat: int) -> Iterator[Line]:
    lost: dict[int | None, list[str]] = defaultdict(list)
    taken = []
    for moment in moments:
        for name, (owner, _) in moment.cue.holdings.items():
            if moment.before[name].owner == seat != owner:
                lost[owner].append(name)
            elif moment.before[name].owner != seat == owner and not _is_dealt(moment, name):
                taken.append(name)
    for owner, names in lost.items():
        text = msg("You lost {places} to {seat:player}.", places=_places(names), seat=owner)
        yield Line(text, seat=owner)
    if taken:
        yield Line(msg("You took {places}.", places=_places(taken)), seat=seat)


def _is_dealt(moment: Moment, name: str) -> bool:
    return moment.before[name] == (None, 0) and not moment.is_battle


def _by_attacker(moments: Sequence[Moment], seat: int) -> dict[int | None, Message]:
    targets: dict[int | None, list[str]] = defaultdict(list)
    for cue in (each.cue for each in moments):
        if seat in cue.others and cue.seat != seat and cue.route:
            targets[cue.seat].append(cue.route[-1])
    return {attacker: _places(names) for attacker, names in targets.items()}


def _threats(threats: Sequence[Moment], seat: int) -> Iterator[Line]:
    for attacker, places in _by_attacker(threats, seat).items():
        text = msg("{seat:player} is attacking you in {places}.", seat=attacker, places=places)
        yield Line(text, seat=attacker)


def _battles(battles: Sequence[Moment], seat: int) -> Iterator[Line]:
    # A battle may take many rolls, and only its last says how it ended.
    last = {(each.cue.seat, each.cue.route[-1]): each for each in battles}
    held = [each for each in last.values() if not each.is_conquest]
    for attacker, places in _by_attacker(held, seat).items():
        text = msg("You held {places} against {seat:player}.", places=places, seat=attacker)
        yield Line(text, seat=seat)
    if failed := [each.cue.route[-1] for each in held if each.cue.seat == seat]:
        yield Line(msg("You failed to take {places}.", places=_places(failed)), seat=seat)
    cues = [each.cue for each in battles]
    lost = sum(c.losses[c.seat != seat] for c in cues if seat in (c.seat, *c.others))
    if lost:
        yield Line(
            nmsg("You lost {n} army in battle.", "You lost {n} armies in battle.", lost), seat=seat
        )
