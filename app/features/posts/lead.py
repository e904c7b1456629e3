"""The first lines of a post: what happened, what to do now, and by when."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from app.engine import Mode, Window
from app.features.posts.document import Block, Bold, Link, Mention, Paragraph, Span
from app.features.posts.example import legal_example
from app.features.posts.phases import Phase, public_path, public_phase
from app.i18n import Message, Text, msg, nmsg
from app.orders import sentence, usage
from app.orders.prose.wording import fixed_sentences
from app.server.play import LoadedGame
from app.server.web.times import format_time


@dataclass(frozen=True, slots=True)
class Venue:
    """What a linked forum adds to a game's posts."""

    how_to_join: Sequence[Message] = ()
    how_to_order: Message | None = None
    ready: str = ""
    """The word that ends a player's turn."""
    guide: Sequence[Block] = ()
    mentions: Mapping[int, Mention] = field(default_factory=dict)
    """By seat."""


NO_VENUE = Venue()


def what_happened(game: LoadedGame, phase: Phase, first: int) -> Paragraph:
    """Sum up the windows from `first` on. The report below has the details."""
    say = phase.speaker.say
    if first < 1:
        return Paragraph([say(msg("The game has begun."))])
    before = public_phase(game, first)
    was, now = (game.rules.status(each.state) for each in (before, phase))
    title = game.phase_title(before.window.name, before.window.turn)
    news = []
    if title != game.phase_title(phase.window.name, phase.window.turn) and now.window:
        news.append(msg("{phase} is over.", phase=title))
    news += _first_change(game, before, phase)
    if out := [seat for seat in now.out if seat not in was.out]:
        news.append(msg("Out of the game: {who:player}.", who=out))
    threatened = {game.rules.presenter.threatened(event) for event in phase.events}
    is_ahead = now.window is not None and now.window.name in game.rules.follow_up_windows
    if is_ahead and (targets := sorted(seat for seat in threatened if seat is not None)):
        news.append(msg("Under attack: {who:player}.", who=targets))
    return Paragraph([" ".join(map(say, news or [msg("Play has moved on.")]))])


def _first_change(game: LoadedGame, before: Phase, after: Phase) -> list[Message]:
    standings, say = game.rules.presenter.standings, after.speaker.say
    earlier = {say(column.title): column.values for column in standings(before.view)}
    for column in standings(after.view):
        rows = zip(after.players, earlier.get(say(column.title), ()), column.values, strict=False)
        changes = [
            f"{name} {old} → {new}" for name, old, new in rows if old != new and column.charted
        ]
        if changes:
            return [
                Message("{title}: {text}.", {"title": column.title, "text": ", ".join(changes)})
            ]
    return []


def what_to_do(game: LoadedGame, phase: Phase, venue: Venue) -> Iterator[Block]:
    say, status = phase.speaker.say, game.rules.status(phase.state)
    if status.window is None:
        return
    living = [seat.number for seat in game.seats if seat.number not in status.out]
    awaited = [seat for seat in status.window.seats or living if not game.seats[seat].bot]
    names = {phase.players[seat]: venue.mentions.get(seat) for seat in awaited}
    yield Paragraph(_naming(say(game.rules.presenter.prompt(phase.view)), names, say))
    yield deadline_line(game, phase)
    if awaited:
        examples = _examples(game, phase, awaited, status.window) if status.window.seats else ()
        steps = [venue.how_to_order] if venue.how_to_order else []
        if venue.ready and not status.window.live:
            steps.append(msg("When you are done, write “{ready}”.", ready=venue.ready))
        if lines := [*steps, *examples]:
            yield Paragraph([" ".join(map(say, lines))])


def _naming(
    prompt: str, names: Mapping[str, Mention | None], say: Callable[[Text], str]
) -> list[Span]:
    """Mention each awaited player once: in the prompt if it names them all, or else after it."""
    if not names:
        return [prompt]
    either = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({either})(?!\w)", prompt)
    if sorted(pieces[1::2]) != sorted(names):
        listed = [piece for name in names for piece in (name, ", ")]
        label = say(msg("Awaited:"))
        pieces = [f"{prompt} {label} ", *listed[:-1], "."]
    return [(names[piece] or piece) if at % 2 else piece for at, piece in enumerate(pieces)]


def deadline_line(game: LoadedGame, phase: Phase) -> Paragraph:
    say, is_current = phase.speaker.say, phase.window.number == game.row.window
    deadline = game.row.deadline if is_current else phase.window.deadline
    text = msg("The game is paused.")
    if deadline:
        local = format_time(deadline, phase.speaker.language, game.options.timezone)
        text = msg("Deadline: {time}", time=local)
    if game.row.on_forum and not game.row.public:
        # The page needs an account, which the thread's readers may not have.
        return Paragraph([Bold(say(text))])
    game_link = Link(say(msg("Open the game")), game.site.url(f"/games/{game.id}"))
    return Paragraph([Bold(say(text)), " · ", game_link])


def _examples(
    game: LoadedGame, phase: Phase, seats: list[int], window: Window
) -> Iterator[Message]:
    """Where only secrets decide which orders are legal, a pass is the one that surely is."""
    if found := legal_example(game.rules, phase.state, seats, phase.window.number):
        text = sentence(found[1], phase.speaker, game.rules)
        yield msg("For example, {who:player} could write: “{text}”", who=found[0], text=text)
        return
    if not window.live:
        text = fixed_sentences("pass")[phase.speaker.language]
        yield msg("With nothing to order, write “{text}”.", text=text)
    if sample := game.rules.presenter.sample_order(phase.view):
        text = sentence(sample, phase.speaker, game.rules)
        yield msg("For example, if you have what it takes: “{text}”", text=text)
    elif window.live and (kinds := game.rules.example_kinds(phase.state, seats[0], Mode.LIVE)):
        text = usage(kinds[0], phase.speaker.language)
        yield msg("Write the order in this form: “{text}”", text=text)


def outcome(game: LoadedGame, phase: Phase) -> Iterator[Block]:
    say, winners = phase.speaker.say, game.row.winners
    text = nmsg(
        "{who:player} wins the game.", "{who:player} win the game.", len(winners), who=winners
    )
    yield Paragraph([Bold(say(text if winners else msg("Nobody wins the game.")))])
    links: list[Span] = [
        Link(say(msg("Watch the replay")), game.site.url(public_path(game, "replay.gif")))
    ]
    if game.row.public or not game.row.on_forum:
        history = game.site.url(f"/games/{game.id}/history")
        links += [" · ", Link(say(msg("Step through the game")), history)]
    yield Paragraph(links)
