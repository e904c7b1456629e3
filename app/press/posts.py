"""The posts of a game: sign-up, opening, each phase's report, and the ending. Public facts only."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.engine import PUBLIC, Line, Panel, Speaker
from app.i18n import Message, Text, msg, nmsg
from app.play.history import events_of, log_of, sections
from app.play.records import game_commitment, published_key, window_commitment
from app.play.room import Room
from app.press.document import Block, Bold, Grid, Heading, Items, Link, Paragraph, Picture, Post
from app.press.phases import Phase, press_path, public_phase
from app.press.tables import Letterhead
from app.web.schema_forms import controls_of
from app.web.times import spoken_time


def is_news(room: Room, number: int) -> bool:
    """Whether that window's post would tell the forum anything."""
    if number == 1 or (number == room.row.window and room.row.phase is None):
        return True
    before = number - 1
    return bool(sections(room, events_of(room, PUBLIC, before)) or _log(room, before, before))


def phase_post(room: Room, number: int, since: int | None = None) -> Post:
    """The post that opens window `number`: what happened from window `since`, or in the last."""
    phase, first = public_phase(room, number), number - 1 if since is None else since
    earlier = [event for n in range(first, number - 1) for event in events_of(room, PUBLIC, n)]
    phase = replace(phase, events=[*earlier, *phase.events])
    say = phase.speaker.say
    picture = Picture(room.site.url(press_path(room, "map.png", number)), say(msg("Map")))
    blocks = [
        *(_introduction(room, phase.speaker) if number == 1 else ()),
        *(_outcome(room, phase) if phase.window.name is None else _next_deadline(room, phase)),
        picture,
        *_report(room, phase, first),
        *_standings(room, phase),
        *_panels(room.rules.presenter.panels(phase.view), phase.speaker),
        *(_panels(room.rules.presenter.reference(), phase.speaker) if number == 1 else ()),
        *_dice(room, phase),
    ]
    return _with_letterhead(room, phase.title, blocks)


def signup_post(room: Room, *, with_invitation: bool) -> Post:
    speaker = room.speaker(room.options.language)
    say, address = speaker.say, room.site.url(f"/games/{room.id}")
    if with_invitation and not room.row.public:
        address += f"?invite={room.row.invite}"
    taken = msg("{taken} of {seats} seats taken", taken=len(room.seats), seats=room.options.seats)
    blocks = [
        *_introduction(room, speaker),
        Heading(say(taken)),
        Items(room.players),
        Paragraph([Link(say(msg("Take a seat")), address)]),
        Items([say(msg("Commitment to the game's secret: {hex}", hex=game_commitment(room)))]),
    ]
    return _with_letterhead(room, room.row.title, blocks)


def _with_letterhead(room: Room, title: str, blocks: list[Block]) -> Post:
    own = room.session.get(Letterhead, room.id)
    header, footer = (
        [Paragraph([line]) for line in text.splitlines() if line.strip()]
        for text in ((own.header, own.footer) if own else ("", ""))
    )
    return Post(title, [*header, *blocks, *footer])


def _introduction(room: Room, speaker: Speaker) -> Iterator[Block]:
    say, rules = speaker.say, room.rules
    address = f"/games/{room.id}/rules" if room.row.public else f"/rules/{rules.key}"
    yield Paragraph([Bold(say(rules.title)), f" – {say(rules.blurb)}"])
    house_rules = []
    for control in controls_of(rules.settings_type):
        value = room.row.lengths.get(control.name, getattr(rules.settings, control.name))
        if control.is_length or value != control.default:
            shown: Text = control.options.get(value, "–" if value is None else str(value))
            if isinstance(value, bool):
                shown = msg("Yes") if value else msg("No")
            house_rules.append(f"{say(control.title)}: {say(shown)}")
    yield Items(house_rules)
    yield Paragraph([Link(say(msg("Rules")), room.site.url(address))])


def _next_deadline(room: Room, phase: Phase) -> Iterator[Block]:
    say, is_current = phase.speaker.say, phase.window.number == room.row.window
    deadline = room.row.deadline if is_current else phase.window.deadline
    told = msg("The game is paused.")
    if deadline:
        local = spoken_time(deadline, phase.speaker.language, room.options.timezone)
        told = msg("Deadline: {time}", time=local)
    table = Link(say(msg("Open the game")), room.site.url(f"/games/{room.id}"))
    yield Paragraph([Bold(say(told)), " · ", table])


def _outcome(room: Room, phase: Phase) -> Iterator[Block]:
    winners = room.row.winners
    told = nmsg(
        "{who:player} wins the game.", "{who:player} win the game.", len(winners), who=winners
    )
    yield Paragraph([Bold(phase.speaker.say(told if winners else msg("Nobody wins the game.")))])


def _log(room: Room, first: int, last: int) -> list[tuple[Message, str]]:
    return [(Message(**each.message), each.reason) for each in log_of(room, PUBLIC, first, last)]


def _report(room: Room, phase: Phase, first: int) -> Iterator[Block]:
    say = phase.speaker.say
    for heading, lines in sections(room, phase.events):
        yield Heading(say(heading or msg("Report")))
        yield Items([_with_dice(line, phase.speaker) for line in lines])
    if log := _log(room, first, phase.window.number - 1):
        yield Heading(say(msg("At the table")))
        yield Items([f"{say(told)} “{reason}”" if reason else say(told) for told, reason in log])


def _with_dice(line: Line, speaker: Speaker) -> str:
    rolls = (
        f"{speaker.name('player', roll.seat)} {' '.join(map(str, roll.values)) or '–'}"
        for roll in line.rolls
    )
    return speaker.say(line.text) + (f" 🎲 {' · '.join(rolls)}" if line.rolls else "")


def _standings(room: Room, phase: Phase) -> Iterator[Block]:
    speaker, columns = phase.speaker, room.rules.presenter.standings(phase.view)
    yield Heading(speaker.say(msg("Standings")))
    yield Grid(
        _cells([msg("Player"), *(column.title for column in columns)], speaker),
        [
            _cells([name, *(column.values[seat] for column in columns)], speaker)
            for seat, name in enumerate(phase.window.players)
        ],
    )


def _panels(panels: Iterable[Panel], speaker: Speaker) -> Iterator[Block]:
    for panel in panels:
        if not panel.private:
            yield Heading(speaker.say(panel.title))
            yield Items(_cells(panel.lines, speaker))
            if panel.table and panel.table.rows:
                rows = [_cells(row, speaker) for row in panel.table.rows]
                yield Grid(_cells(panel.table.headings, speaker), rows)


def _cells(values: Iterable[Text | int], speaker: Speaker) -> list[str]:
    return [str(value) if isinstance(value, int) else speaker.say(value) for value in values]


def _dice(room: Room, phase: Phase) -> Iterator[Block]:
    number, facts = phase.window.number, []
    if number == 1 or phase.window.name is None:
        facts.append(msg("Commitment to the game's secret: {hex}", hex=game_commitment(room)))
        facts += [
            msg("A player's phrase: {phrase}", phrase=seat.phrase)
            if room.options.anonymous
            else msg("Phrase of {who:player}: {phrase}", who=seat.number, phrase=seat.phrase)
            for seat in room.seats
        ]
        facts.append(msg("Salt: {hex}", hex=room.row.salt))
    if number > 1:
        key = published_key(room, number - 1)
        facts.append(msg("Key of phase {n}: {hex}", n=number - 1, hex=key))
    if phase.window.name is None:
        facts.append(msg("The game's secret: {hex}", hex=room.row.secret))
    else:
        promised = window_commitment(room, number)
        facts.append(msg("Commitment for phase {n}: {hex}", n=number, hex=promised))
    yield Heading(phase.speaker.say(msg("Dice")))
    yield Items(_cells(facts, phase.speaker))
