from app.features.attendance import vacancies, waiting_list
from app.features.forum import (
    account_question,
    api,
    bans,
    connection_pages,
    connections,
    export_api,
    listeners,
    pages,
)
from app.features.forum.incoming import final_read, poll, read_now
from app.features.forum.models import Link, ProcessedPost
from app.features.forum.outgoing import notices, seat_link, sender
from app.features.forum.requests import listeners as seats
from app.features.notifications.service import seats_notified
from app.features.seat_links import service as seat_links
from app.server import outbox
from app.server.feature import Feature, Fragment, Job
from app.server.limits import call_slots
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, export_api.router, pages.router, connection_pages.router],
    listeners=[
        signals.delay_close.to(final_read.wait_for_final_read),
        signals.fetch_orders.to(read_now.read_before_resolving),
        signals.describe_fetch.to(read_now.describe_read),
        signals.seat_changed.to(listeners.unlink_member),
        signals.before_unseat.to(listeners.unlink_member),
        vacancies.forum_user_wanted.to(seats.forum_user_of),
        waiting_list.seat_wanted.to(bans.why_account_barred),
        signals.logged.to(seats.call_for_replacement),
        signals.window_opened.to(seats.tell_aliases),
        signals.went_absent.to(seats.free_waiting_seats),
        signals.account_deleted.to(listeners.delete_members),
        signals.account_deleted.to(connections.disown_links),
        signals.window_opened.to(listeners.queue_phase_report),
        signals.window_opened.to(listeners.tell_of_lapsed_questions),
        signals.stepped.to(listeners.queue_private_updates),
        signals.orders_saved.to(listeners.record_saved_orders),
        signals.logged.to(listeners.forward_log_entry),
        seats_notified.to(notices.forward_notice),
        seats_notified.to(listeners.remind_of_questions),
        seat_links.opened.to(seat_link.tell_of_browser),
        seat_links.renewed.to(seat_link.tell_of_renewal),
        seat_links.join_requested.to(account_question.ask_to_join),
    ],
    fragments=[
        Fragment("game.tabs", pages.post_tab, order=40),
        Fragment("game.tabs", pages.forum_tab, order=45),
        Fragment("game.alerts", pages.forum_alert),
        Fragment("moderate.game", pages.forum_card),
        Fragment("account.sections", connection_pages.connections_link, order=55),
    ],
    jobs=[Job(poll.read_forums, seconds=0.25, at_once=call_slots.MOST)],
    timers=[
        Link.read_due,
        Link.quiet_until,
        Link.closing_at,
        Link.read_at,
        Link.reread_at,
        Link.opened_at,
        Link.active_since,
        ProcessedPost.read_at,
    ],
    senders={outbox.FORUM_CHANNEL: sender.send},
)
