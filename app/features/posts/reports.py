"""Builds a game's sign-up post, opening post, reports and ending, from public facts only."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.engine import PUBLIC, Line, Panel, Speaker
from app.features.posts.document import (
    Block,
    Bold,
    Grid,
    Heading,
    Items,
    Link,
    Paragraph,
    Picture,
    Post,
)
from app.features.posts.models import Letterhead
from app.features.posts.phases import AMENDING, Phase, latest_revision, public_path, public_phase
from app.i18n import Message, Text, msg, nmsg
from app.server.play import LoadedGame
from app.server.play.history import (
    UNDONE,
    events_of,
    log_of,
    sections,
    undone_windows,
    window_title,
)
from app.server.play.records import game_commitment, published_key, window_commitment
from app.server.web.schema_forms import controls_of
from app.server.web.times import format_time


def has_report(game: LoadedGame, number: int) -> bool:
    """Return whether the post that opens this window has anything to report."""
    if number == 1 or (number == game.row.window and game.row.phase is None):
        return True
    if latest_revision(game, number):
        return True
    before = number - 1
    return bool(sections(game, events_of(game, PUBLIC, before)) or _log(game, before, before))


def phase_post(game: LoadedGame, number: int, since: int | None = None) -> Post:
    """Build the post that opens window `number`. It reports from `since`, or the last window."""
    revision, undone = latest_revision(game, number), undone_windows(game)
    phase, first = public_phase(game, number, revision), number - 1 if since is None else since
    earlier = [n for n in range(first, number) if number in undone or n not in undone]
    phase = replace(phase, events=[event for n in earlier for event in events_of(game, PUBLIC, n)])
    say = phase.speaker.say
    blocks = [
        *(_introduction(game, phase.speaker) if number == 1 else ()),
        *_status(game, phase, is_undone=number in undone),
        *(_amendments(game, phase) if revision else ()),
        map_picture(game, number, phase.speaker),
        *_report(game, phase, first),
        *_standings(game, phase),
        *panel_blocks(game.rules.presenter.panels(phase.view), phase.speaker),
        *(panel_blocks(game.rules.presenter.reference(), phase.speaker) if number == 1 else ()),
        *_dice(game, phase),
    ]
    title = f"{game.row.title} · {say(window_title(game, phase.window, undone))}"
    return _with_letterhead(game, title, blocks)


def map_picture(game: LoadedGame, number: int, speaker: Speaker) -> Picture:
    path = public_path(game, "map.png", number, latest_revision(game, number))
    return Picture(game.site.url(path), speaker.say(msg("Map")))


def signup_post(game: LoadedGame, *, with_invitation: bool) -> Post:
    speaker = game.speaker(game.options.language)
    say, address = speaker.say, game.site.url(f"/games/{game.id}")
    if with_invitation and not game.row.public:
        address += f"?invite={game.row.invite}"
    blocks = [
        *_introduction(game, speaker),
        Heading(say(seats_taken(game))),
        Items(game.players),
        Paragraph([Link(say(msg("Take a seat")), address)]),
        Items([say(msg("Commitment to the game's secret: {hex}", hex=game_commitment(game)))]),
    ]
    return _with_letterhead(game, game.row.title, blocks)


def seats_taken(game: LoadedGame) -> Message:
    return msg("{taken} of {seats} seats taken", taken=len(game.seats), seats=game.options.seats)


def _with_letterhead(game: LoadedGame, title: str, blocks: list[Block]) -> Post:
    own = game.session.get(Letterhead, game.id)
    header, footer = (
        [Paragraph([line]) for line in text.splitlines() if line.strip()]
        for text in ((own.header, own.footer) if own else ("", ""))
    )
    return Post(title, [*header, *blocks, *footer])


def _introduction(game: LoadedGame, speaker: Speaker) -> Iterator[Block]:
    say, rules = speaker.say, game.rules
    address = f"/games/{game.id}/rules" + ("" if game.row.public else f"?key={game.row.press_key}")
    yield Paragraph([Bold(say(rules.title)), f" – {say(rules.blurb)}"])
    house_rules = []
    fields = rules.settings_type.model_fields.items()
    values = {info.alias or name: getattr(rules.settings, name) for name, info in fields}
    for control in controls_of(rules.settings_type):
        value = game.row.lengths.get(control.name, values[control.name])
        if control.is_length or value != control.default:
            shown: Text = control.options.get(value, "–" if value is None else str(value))
            if isinstance(value, bool):
                shown = msg("Yes") if value else msg("No")
            house_rules.append(f"{say(control.title)}: {say(shown)}")
    yield Items(house_rules)
    yield Paragraph([Link(say(msg("Rules")), game.site.url(address))])


def _status(game: LoadedGame, phase: Phase, *, is_undone: bool) -> Iterable[Block]:
    if is_undone:
        return [Paragraph([Bold(phase.speaker.say(UNDONE))])]
    return _outcome(game, phase) if phase.window.name is None else _next_deadline(game, phase)


def _amendments(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    say, number = phase.speaker.say, phase.window.number
    entries = [each for each in log_of(game, PUBLIC, number, number) if each.action in AMENDING]
    yield Heading(say(msg("Changes since this phase opened")))
    yield Items([_log_line(Message(**each.message), each.reason, phase) for each in entries])


def _log_line(text: Message, reason: str, phase: Phase) -> str:
    return phase.speaker.say(text) + (f" “{reason}”" if reason else "")


def _next_deadline(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    say, is_current = phase.speaker.say, phase.window.number == game.row.window
    deadline = game.row.deadline if is_current else phase.window.deadline
    text = msg("The game is paused.")
    if deadline:
        local = format_time(deadline, phase.speaker.language, game.options.timezone)
        text = msg("Deadline: {time}", time=local)
    game_link = Link(say(msg("Open the game")), game.site.url(f"/games/{game.id}"))
    yield Paragraph([Bold(say(text)), " · ", game_link])


def _outcome(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    winners = game.row.winners
    text = nmsg(
        "{who:player} wins the game.", "{who:player} win the game.", len(winners), who=winners
    )
    yield Paragraph([Bold(phase.speaker.say(text if winners else msg("Nobody wins the game.")))])


def _log(game: LoadedGame, first: int, last: int) -> list[tuple[Message, str]]:
    return [(Message(**each.message), each.reason) for each in log_of(game, PUBLIC, first, last)]


def _report(game: LoadedGame, phase: Phase, first: int) -> Iterator[Block]:
    say = phase.speaker.say
    for heading, lines in sections(game, phase.events):
        yield Heading(say(heading or msg("Report")))
        yield Items([_with_dice(line, phase.speaker) for line in lines])
    if log := _log(game, first, phase.window.number - 1):
        yield Heading(say(msg("At the table")))
        yield Items([_log_line(text, reason, phase) for text, reason in log])


def _with_dice(line: Line, speaker: Speaker) -> str:
    rolls = (
        f"{speaker.name('player', roll.seat)} {' '.join(map(str, roll.values)) or '–'}"
        for roll in line.rolls
    )
    return speaker.say(line.text) + (f" 🎲 {' · '.join(rolls)}" if line.rolls else "")


def _standings(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    speaker, columns = phase.speaker, game.rules.presenter.standings(phase.view)
    yield Heading(speaker.say(msg("Standings")))
    yield Grid(
        _cells([msg("Player"), *(column.title for column in columns)], speaker),
        [
            _cells([name, *(column.values[seat] for column in columns)], speaker)
            for seat, name in enumerate(phase.players)
        ],
    )


def panel_blocks(
    panels: Iterable[Panel], speaker: Speaker, *, private: bool = False
) -> Iterator[Block]:
    for panel in panels:
        if panel.private == private:
            yield Heading(speaker.say(panel.title))
            yield Items(_cells(panel.lines, speaker))
            if panel.table and panel.table.rows:
                rows = [_cells(row, speaker) for row in panel.table.rows]
                yield Grid(_cells(panel.table.headings, speaker), rows)


def _cells(values: Iterable[Text | int], speaker: Speaker) -> list[str]:
    return [str(value) if isinstance(value, int) else speaker.say(value) for value in values]


def _dice(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    number, facts = phase.window.number, []
    if number == 1 or phase.window.name is None:
        facts.append(msg("Commitment to the game's secret: {hex}", hex=game_commitment(game)))
        facts += [
            msg("A player's phrase: {phrase}", phrase=seat.phrase)
            if game.options.anonymous
            else msg("Phrase of {who:player}: {phrase}", who=seat.number, phrase=seat.phrase)
            for seat in game.seats
        ]
        facts.append(msg("Salt: {hex}", hex=game.row.salt))
    if number > 1:
        key = published_key(game, number - 1)
        facts.append(msg("Key of phase {n}: {hex}", n=number - 1, hex=key))
    if phase.window.name is None:
        facts.append(msg("The game's secret: {hex}", hex=game.row.secret))
    else:
        promised = window_commitment(game, number)
        facts.append(msg("Commitment for phase {n}: {hex}", n=number, hex=promised))
    yield Heading(phase.speaker.say(msg("Dice")))
    yield Items(_cells(facts, phase.speaker))
