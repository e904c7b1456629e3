"""Builds a game's sign-up post, opening post, reports and ending, from public facts only."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from app.engine import PUBLIC, REFEREE, Line, Panel, Speaker, Viewer
from app.features.posts.dice_text import ThrowLimit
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
    SmallPrint,
)
from app.features.posts.house_rules import house_rule_blocks
from app.features.posts.lead import NO_VENUE, Venue, outcome, what_happened, what_to_do
from app.features.posts.models import Letterhead
from app.features.posts.phases import AMENDING, Phase, latest_revision, public_path, public_phase
from app.i18n import Message, Text, msg
from app.server.play import CANCELLED, FINISHED, LoadedGame
from app.server.play.history import (
    UNDONE,
    events_of,
    log_of,
    sections,
    undone_windows,
    window_title,
)
from app.server.play.records import game_commitment, published_key, window_commitment


def has_report(game: LoadedGame, number: int) -> bool:
    """Return whether the post that opens this window has anything to report."""
    if number == 1 or (number == game.row.window and game.row.phase is None):
        return True
    if latest_revision(game, number):
        return True
    before = number - 1
    return bool(sections(game, events_of(game, PUBLIC, before)) or _log(game, before, before))


def phase_post(
    game: LoadedGame,
    number: int,
    since: int | None = None,
    venue: Venue = NO_VENUE,
    *,
    introduces: bool = False,
    is_brief: bool = False,
) -> Post:
    """Build the post that opens window `number`. It reports from `since`, or the last window.

    The opening post always `introduces` the game. A brief post has no map and no tables.
    """
    revision, undone = latest_revision(game, number), undone_windows(game)
    phase, first = public_phase(game, number, revision), number - 1 if since is None else since
    earlier = [n for n in range(first, number) if number in undone or n not in undone]
    phase = replace(phase, events=[event for n in earlier for event in events_of(game, PUBLIC, n)])
    speaker, presenter = phase.speaker, game.rules.presenter
    blocks = [*_lead(game, phase, first, venue, undone)]
    if not is_brief:
        blocks += [
            *(_amendments(game, phase) if revision else ()),
            map_picture(game, number, speaker),
            *_report(game, phase, first),
            *_revealed(game, phase),
            *_standings(game, phase),
            *panel_blocks(presenter.panels(phase.view), speaker),
        ]
    if introduces or number == 1:
        blocks += _introduction(game, speaker, venue)
        blocks += panel_blocks(presenter.reference(), speaker)
    blocks.append(_dice(game, phase, first, introduces=introduces or number == 1))
    title = f"{game.row.title} · {speaker.say(window_title(game, phase.window, undone))}"
    return _with_letterhead(game, title, blocks)


def current_post(game: LoadedGame, venue: Venue) -> Post:
    """Build the post that is kept current. It holds no commitment, so it may be edited."""
    speaker = game.speaker(game.options.language)
    kept = Paragraph([speaker.say(msg("This post is kept up to date."))])
    if game.row.status == CANCELLED:
        return Post(game.row.title, [Paragraph([Bold(speaker.say(msg("The game is cancelled.")))])])
    if not game.has_started:
        return Post(
            game.row.title, [*_call_to_join(game, speaker, venue), *_seats(game, speaker), kept]
        )
    number = game.row.window
    phase = public_phase(game, number, latest_revision(game, number))
    # An edit that adds a mention would notify the member again.
    lead = what_to_do(game, phase, replace(venue, mentions={}))
    lead = lead if game.row.phase else outcome(game, phase)
    picture = map_picture(game, number, speaker)
    return Post(phase.title, [*lead, picture, kept, *_standings(game, phase)])


def map_picture(game: LoadedGame, number: int, speaker: Speaker) -> Picture:
    path = public_path(game, "map.png", number, latest_revision(game, number))
    return Picture(game.site.url(path), speaker.say(msg("Map")))


def signup_post(
    game: LoadedGame, *, with_invitation: bool, venue: Venue = NO_VENUE, lists_seats: bool = True
) -> Post:
    speaker = game.speaker(game.options.language)
    promise = msg("Commitment to the game's secret: {hex}", hex=game_commitment(game))
    blocks = [
        *_call_to_join(game, speaker, venue, with_invitation=with_invitation),
        *(_seats(game, speaker) if lists_seats else ()),
        *_introduction(game, speaker, venue),
        SmallPrint([speaker.say(promise)]),
    ]
    return _with_letterhead(game, game.row.title, blocks)


def _call_to_join(
    game: LoadedGame, speaker: Speaker, venue: Venue, *, with_invitation: bool = False
) -> Iterator[Block]:
    say, address = speaker.say, game.site.url(f"/games/{game.id}")
    if with_invitation and not game.row.public:
        address += f"?invite={game.row.invite}"
    news = msg("{game}: sign-up is open.", game=game.rules.title)
    start = msg("The game starts when every seat is taken.")
    yield Paragraph([Bold(say(news)), " ", say(start)])
    if venue.how_to_join:
        yield Paragraph([" ".join(map(say, venue.how_to_join))])
    else:
        yield Paragraph([Link(say(msg("Take a seat")), address)])


def _seats(game: LoadedGame, speaker: Speaker) -> list[Block]:
    return [Paragraph([Bold(speaker.say(seats_taken(game)))]), Items(game.players)]


def seats_taken(game: LoadedGame) -> Message:
    return msg("{taken} of {seats} seats taken", taken=len(game.seats), seats=game.options.seats)


def _with_letterhead(game: LoadedGame, title: str, blocks: list[Block]) -> Post:
    own = game.session.get(Letterhead, game.id)
    header, footer = (
        [Paragraph([line]) for line in text.splitlines() if line.strip()]
        for text in ((own.header, own.footer) if own else ("", ""))
    )
    return Post(title, [*header, *blocks, *footer])


def _introduction(game: LoadedGame, speaker: Speaker, venue: Venue) -> Iterator[Block]:
    say, rules = speaker.say, game.rules
    key = "" if game.is_open_to_visitors else f"?key={game.row.press_key}"
    address = f"/games/{game.id}/rules{key}"
    yield Heading(say(rules.title))
    yield Paragraph([say(rules.blurb), " ", Link(say(msg("Rules")), game.site.url(address))])
    yield from venue.guide
    yield from house_rule_blocks(game, speaker)


def _lead(
    game: LoadedGame, phase: Phase, first: int, venue: Venue, undone: frozenset[int]
) -> Iterable[Block]:
    if phase.window.number in undone:
        return [Paragraph([Bold(phase.speaker.say(UNDONE))])]
    if phase.window.name is None:
        return outcome(game, phase)
    news = what_happened(game, phase, first)
    if phase.window.number - 1 in undone:
        again = msg("The game goes back to the start of this phase, with new dice.")
        news = Paragraph([phase.speaker.say(again)])
    return [news, *what_to_do(game, phase, venue)]


def _revealed(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    """Once the game is over, show the objectives and whatever else was secret."""
    if phase.window.name is not None or game.row.status != FINISHED:
        return
    speaker = game.speaker(phase.speaker.language, REFEREE)

    def secrets(viewer: Viewer) -> list[Block]:
        panels = game.rules.presenter.panels(game.rules.view(phase.state, viewer))
        return [*panel_blocks(panels, speaker, private=True)]

    if everyones := secrets(REFEREE):
        yield from everyones
        return
    for seat in game.seats:
        # Without the headings and remarks, which speak to the seat's own player.
        if tables := [each for each in secrets(Viewer(seat.number)) if isinstance(each, Grid)]:
            yield Heading(speaker.say(msg("Secrets of {who:player}", who=seat.number)))
            yield from tables


def _amendments(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    say, number = phase.speaker.say, phase.window.number
    entries = [each for each in log_of(game, PUBLIC, number, number) if each.action in AMENDING]
    yield Heading(say(msg("Changes since this phase opened")))
    yield Items([_log_line(Message(**each.message), each.reason, phase) for each in entries])


def _log_line(text: Message, reason: str, phase: Phase) -> str:
    return phase.speaker.say(text) + (f" “{reason}”" if reason else "")


def _log(game: LoadedGame, first: int, last: int) -> list[tuple[Message, str]]:
    return [(Message(**each.message), each.reason) for each in log_of(game, PUBLIC, first, last)]


def _report(game: LoadedGame, phase: Phase, first: int) -> Iterator[Block]:
    say, limit = phase.speaker.say, ThrowLimit()
    for heading, lines in sections(game, phase.events):
        yield Heading(say(heading or msg("Report")))
        yield Items([_with_dice(line, phase.speaker) for line in limit.shorten(lines)])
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
            lines, table = list(panel.lines), panel.as_table()
            if panel.cards and table and len(table.headings) == 1:
                lines, table = [*_cells((row[0] for row in table.rows), speaker), *lines], None
            yield Items(_cells(lines, speaker))
            if table and table.rows:
                rows = [_cells(row, speaker) for row in table.rows]
                yield Grid(_cells(table.headings, speaker), rows)


def _cells(values: Iterable[Text | int], speaker: Speaker) -> list[str]:
    return [str(value) if isinstance(value, int) else speaker.say(value) for value in values]


def _dice(game: LoadedGame, phase: Phase, first: int, *, introduces: bool) -> SmallPrint:
    number, facts = phase.window.number, []
    if introduces or phase.window.name is None:
        facts.append(msg("Commitment to the game's secret: {hex}", hex=game_commitment(game)))
        for seat in game.seats:
            quoted = f"“{seat.phrase}”"
            facts.append(
                msg("A player's phrase: {phrase}", phrase=quoted)
                if game.options.anonymous
                else msg("Phrase of {who:player}: {phrase}", who=seat.number, phrase=quoted)
            )
        facts.append(msg("Salt: {hex}", hex=game.row.salt))
    for closed in range(max(first, 1), number):
        facts.append(msg("Key of phase {n}: {hex}", n=closed, hex=published_key(game, closed)))
    if phase.window.name is None:
        facts.append(msg("The game's secret: {hex}", hex=game.row.secret))
    else:
        promised = window_commitment(game, number)
        facts.append(msg("Commitment for phase {n}: {hex}", n=number, hex=promised))
    return SmallPrint(_cells(facts, phase.speaker))
