from app.features.notifications import api, listeners, pages, tasks, webhooks
from app.features.notifications.models import Notice, Preferences
from app.server import outbox
from app.server.feature import Feature, Fragment, Job
from app.server.play import signals

FEATURE = Feature(
    routers=[api.account_router, api.router, pages.router, pages.unsubscribe_router],
    listeners=[
        signals.window_opened.to(listeners.schedule_reminder),
        signals.orders_saved.to(listeners.note_acting_seat),
        signals.orders_saved.to(listeners.notify_of_offers),
        signals.bot_ordered.to(listeners.notify_of_offers),
        signals.window_opened.to(listeners.notify_of_window),
        signals.seat_changed.to(listeners.notify_new_player),
        signals.stepped.to(listeners.notify_of_events),
        signals.logged.to(listeners.notify_of_log_entry),
        signals.logged.to(listeners.notify_of_fault),
        signals.eliminated.to(listeners.notify_of_elimination),
        signals.clock_changed.to(listeners.notify_of_clock),
        signals.clock_changed.to(listeners.advance_reminder),
        signals.dice_needed.to(listeners.notify_of_dice),
        outbox.delivery_failed.to(listeners.notify_of_failed_post),
        signals.account_deleted.to(webhooks.delete_calls),
    ],
    fragments=[
        Fragment("account.sections", pages.email_section, order=20),
        Fragment("site.nav", pages.bell, order=90),
        Fragment("account.sections", pages.account_link, order=21),
    ],
    jobs=[
        Job(tasks.remind, seconds=5),
        Job(tasks.dispatch, seconds=3),
        Job(tasks.prune, seconds=3600),
    ],
    timers=[Notice.mail_at, Preferences.mailed_at],
    senders={webhooks.WEBHOOK: tasks.send_webhook},
)
