"""Turns what happens in a game into notices."""

from sqlalchemy import bindparam, select
from sqlalchemy.orm import Session

from app.engine import Event, Viewer
from app.features.blocks.service import blockers_of
from app.features.notifications.clock_text import deadline_text
from app.features.notifications.models import CLOCK_TOPIC, OFFER_TOPIC, Notice
from app.features.notifications.notice_text import with_reason
from app.features.notifications.service import (
    mark_game_seen,
    notify_accounts,
    notify_moderators,
    notify_seats,
)
from app.features.notifications.tasks import reminder_time
from app.i18n import Message, msg
from app.referee.match import Step
from app.server import outbox
from app.server.play import GameRow, LoadedGame, Seat
from app.server.play.models import LogEntry
from app.server.site import Site

_ACTING_SEAT = "acting seat"
"""A key of `session.info`. If a failed savepoint clears it, the seat gets one needless notice."""
_CLOCK_ACTIONS = (
    "pause", "resume", "extend", "set_deadline", "set_clock", "extension", "grace", "outage",
    "fault",
)  # fmt: skip
_TOLD_TO_ALL = ("rollback", "edit", "open_secrets", "cancel", "end")
_NEVER_OUTDATED = ("rollback", "edit", "dropped")
"""A later notice of these does not say what an earlier one did, so it must not replace it."""
_TOLD = select(Notice.id).filter_by(
    account_id=bindparam("account"),
    game_id=bindparam("game"),
    topic=bindparam("topic"),
    window=bindparam("window"),
)


def schedule_reminder(game: LoadedGame) -> None:
    row = game.row
    row.remind_at = reminder_time(game.now, row.deadline or game.now) if row.phase else None


def advance_reminder(game: LoadedGame) -> None:
    """A deadline that comes earlier brings an unsent reminder with it."""
    row = game.row
    if row.remind_at and row.deadline:
        row.remind_at = min(row.remind_at, reminder_time(game.now, row.deadline))


def note_acting_seat(game: LoadedGame, seat: Seat) -> None:
    """A player who gives orders has seen the game, and any window that their own action opens."""
    if game.by_moderator:
        return
    game.session.info[_ACTING_SEAT] = seat
    if seat.player_id:
        mark_game_seen(game, seat.player_id)


def notify_of_window(game: LoadedGame) -> None:
    row = game.row
    if row.phase is None:
        text, moderators = result_text(game), [each.account_id for each in row.moderators]
        notify_seats(game, game.seats, text, kind="end", topic="phase")
        notify_accounts(game, moderators, text, kind="end", topic="phase")
        return
    acting = game.session.info.get(_ACTING_SEAT)
    _notify_awaited(game, [seat for seat in game.seats if seat is not acting])


def notify_new_player(game: LoadedGame, seat: Seat) -> None:
    _notify_awaited(game, [seat])


def _notify_awaited(game: LoadedGame, seats: list[Seat]) -> None:
    awaited = [seat for seat in seats if seat.must_decide and not seat.bot]
    text = msg("{phase} awaits your orders.", phase=game.phase_title(game.row.phase, game.row.turn))
    notify_seats(game, awaited, text, kind="phase", topic="phase")


def notify_of_offers(game: LoadedGame, seat: Seat) -> None:
    """Once in a window, tell each player who could accept one of the seat's saved orders.

    A forum member's private update lists the offers already.
    """
    rules, topic = game.rules, f"{OFFER_TOPIC}{seat.number}"
    orders, state = game.orders_of(seat), game.match.state
    for other in game.seats if orders else ():
        viewer = Viewer(other.number)
        shown = [order for order in orders if rules.discloses(state, seat.number, order, viewer)]
        if not shown or other is seat or not (other.player_id and other.is_present):
            continue
        for order in shown:
            reply = rules.presenter.reply(game.view(viewer), seat.number, order)
            if reply is None or reply in game.orders_of(other):
                continue
            if _was_told(game, other.player_id, topic):
                break
            if other.player_id not in blockers_of(game, seat.player_id):
                text = rules.presenter.offer_text(seat.number, order)
                notify_accounts(game, [other.player_id], text, kind="message", topic=topic)


def _was_told(game: LoadedGame, account_id: int, topic: str) -> bool:
    key = {"account": account_id, "game": game.id, "topic": topic, "window": game.row.window}
    # Not through the session, whose flush would split a batch of saves into many UPDATEs.
    return game.session.connection().scalar(_TOLD, key) is not None


def result_text(game: LoadedGame) -> Message:
    if game.row.winners:
        return msg("The game is over. Victory goes to {who:player}.", who=game.row.winners)
    return msg("The game is over.")


def notify_of_events(game: LoadedGame, step: Step) -> None:
    presenter = game.rules.presenter
    for event in step.events:
        target = presenter.threatened(event)
        if target is not None and _has_player(game, target) and Viewer(target).hears(event):
            _notify_of_attack(game, game.seats[target], event)
        if event.to is None and presenter.calls_moderator(event):
            for line in presenter.describe(event):
                notify_moderators(game, line.text, topic=f"called:{line.seat}")


def _has_player(game: LoadedGame, number: int) -> bool:
    return game.row.on_forum or game.seats[number].account_id is not None


def _notify_of_attack(game: LoadedGame, seat: Seat, event: Event) -> None:
    lines = [line.text for line in game.rules.presenter.describe(event)]
    for text in (msg("You are under attack."), *lines):
        notify_seats(game, [seat], text, kind="attack", topic="attack")


def notify_of_elimination(game: LoadedGame, seat: Seat) -> None:
    notify_seats(game, [seat], msg("You are out of this game."))


def notify_of_log_entry(game: LoadedGame, entry: LogEntry) -> None:
    text, topic = with_reason(Message(**entry.message), entry.reason), f"log:{entry.action}"
    if entry.action in _NEVER_OUTDATED:
        topic += f":{game.row.version}"
    if entry.to is not None:
        notify_seats(game, [game.seats[entry.to]], text, topic=topic)
    elif entry.action in _TOLD_TO_ALL:
        notify_seats(game, game.seats, text, topic=topic)
    elif entry.action in _CLOCK_ACTIONS or entry.detail.get("vote") in _CLOCK_ACTIONS:
        notify_of_clock(game, text)


def notify_of_fault(game: LoadedGame, entry: LogEntry) -> None:
    """A listener of its own, so that a failure to tell the players cannot undo it."""
    if entry.action == "fault":
        notify_moderators(game, Message(**entry.message), topic="log:fault")


def notify_of_clock(game: LoadedGame, cause: Message | None = None) -> None:
    """Tell every player how the clock stands. The log entry that follows adds the cause."""
    text = cause or msg("The game is paused.")
    if game.row.deadline:
        text = deadline_text(game, game.row.deadline)
        if cause:
            text = Message("{cause} {text}", {"cause": cause, "text": text})
    players = [seat for seat in game.seats if not seat.out]
    notify_seats(game, players, text, topic=CLOCK_TOPIC, replaces=True)


def notify_of_dice(game: LoadedGame) -> None:
    notify_moderators(game, msg("The game waits for you to enter dice."), topic="dice")


def notify_of_failed_post(
    site: Site, session: Session, message: outbox.OutboxMessage, reason: Message
) -> None:
    if message.game_id and (row := session.get(GameRow, message.game_id)):
        text = msg("A post has not reached the forum. {reason}", reason=reason)
        notify_moderators(LoadedGame(site, session, row), text, topic="forum")
