from app.features.notifications import (
    api,
    calendar,
    email_addresses,
    email_routes,
    listeners,
    pages,
    reminders,
    tasks,
    unsubscribe,
    webhooks,
)
from app.server import outbox
from app.server.feature import Feature, Fragment, Job
from app.server.play import signals

FEATURE = Feature(
    routers=[
        email_routes.api,
        email_routes.pages,
        api.router,
        pages.router,
        calendar.router,
        unsubscribe.router,
    ],
    listeners=[
        signals.window_opened.to(reminders.plan),
        signals.orders_saved.to(listeners.on_orders),
        signals.window_opened.to(listeners.on_new_window),
        signals.seat_changed.to(listeners.on_new_player),
        signals.stepped.to(listeners.on_step),
        signals.logged.to(listeners.on_log_entry),
        signals.dice_needed.to(listeners.on_wanting_dice),
        outbox.delivery_failed.to(listeners.on_trouble),
        signals.account_deleted.to(webhooks.drop_calls),
    ],
    fragments=[
        Fragment("account.sections", email_routes.section, order=20),
        Fragment("site.nav", pages.bell, order=90),
        Fragment("account.sections", pages.account_link, order=21),
    ],
    jobs=[
        Job(email_addresses.forget_old_links, seconds=3600),
        Job(reminders.remind, seconds=5),
        Job(tasks.dispatch, seconds=3),
        Job(tasks.prune, seconds=3600),
    ],
    senders={webhooks.WEBHOOK: webhooks.deliver},
)
