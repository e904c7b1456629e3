"""The moments of a game that become notices."""

from sqlalchemy.orm import Session

from app.engine import Event, Viewer
from app.i18n import Message, msg
from app.notices.posting import mark_table_seen, notify_accounts, notify_moderators
from app.play import outbox, signals
from app.play.room import Room
from app.play.tables import GameRow, LogEntry, Seat
from app.referee.match import Step
from app.site import Site

_AT_THE_TABLE = "the seat that is acting"


@signals.saved.connect
def _on_orders(room: Room, seat: Seat) -> None:
    """Whoever gives orders has seen the table, and sees what their own action opens."""
    room.session.info[_AT_THE_TABLE] = seat
    if seat.account_id:
        mark_table_seen(room, seat.account_id)


@signals.turned.connect
def _on_new_window(room: Room) -> None:
    row = room.row
    if row.phase is None:
        people = [s.account_id for s in room.seats] + [m.account_id for m in row.moderators]
        notify_accounts(room, people, _ending(room), kind="end", topic="phase")
        return
    acting = room.session.info.get(_AT_THE_TABLE)
    _call_to_play(room, [seat for seat in room.seats if seat is not acting])


@signals.reseated.connect
def _on_new_player(room: Room, seat: Seat) -> None:
    _call_to_play(room, [seat])


def _call_to_play(room: Room, seats: list[Seat]) -> None:
    awaited = [seat.account_id for seat in seats if seat.awaited and not seat.bot]
    text = msg("{phase} awaits your orders.", phase=room.phase_title(room.row.phase, room.row.turn))
    notify_accounts(room, awaited, text, kind="phase", topic="phase")


def _ending(room: Room) -> Message:
    if room.row.winners:
        return msg("The game is over. Victory goes to {who:player}.", who=room.row.winners)
    return msg("The game is over.")


@signals.stepped.connect
def _on_step(room: Room, step: Step) -> None:
    presenter = room.rules.presenter
    for event in step.events:
        target = presenter.threatened(event)
        if target is not None and room.seats[target].account_id and Viewer(target).hears(event):
            _tell_of_attack(room, room.seats[target], event)
        if event.kind == "called" and event.to is None:
            for line in presenter.describe(event):
                notify_moderators(room, line.text, topic=f"called:{line.seat}")


def _tell_of_attack(room: Room, seat: Seat, event: Event) -> None:
    told = [line.text for line in room.rules.presenter.describe(event)]
    for text in (msg("You are under attack."), *told):
        notify_accounts(room, [seat.account_id], text, kind="attack", topic="attack")


@signals.logged.connect
def _on_log_entry(room: Room, entry: LogEntry) -> None:
    text, topic = Message(**entry.message), f"log:{entry.action}"
    if entry.to is not None:
        notify_accounts(room, [room.seats[entry.to].account_id], text, topic=topic)
    elif entry.action == "fault":
        notify_moderators(room, text, topic=topic)


@signals.wanting_dice.connect
def _on_wanting_dice(room: Room) -> None:
    notify_moderators(room, msg("The game waits for you to enter dice."), topic="dice")


@outbox.troubled.connect
def _on_trouble(site: Site, session: Session, letter: outbox.Letter, reason: Message) -> None:
    if letter.game_id and (row := session.get(GameRow, letter.game_id)):
        text = msg("A post has not reached the forum. {reason}", reason=reason)
        notify_moderators(Room(site, session, row), text, topic="forum")
