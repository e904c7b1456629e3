from app.features.forum import api, listeners, pages
from app.features.forum.incoming import final_read, poll
from app.features.forum.outgoing import sender
from app.server import outbox
from app.server.feature import Feature, Fragment, Job
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.delay_close.to(final_read.hold),
        signals.seat_changed.to(listeners.cut_off),
        signals.account_deleted.to(listeners.forget_the_member),
        signals.window_opened.to(listeners.post_the_report),
        signals.stepped.to(listeners.tell_secrets),
        signals.orders_saved.to(listeners.note_orders),
        signals.logged.to(listeners.pass_on),
    ],
    fragments=[
        Fragment("game.tabs", pages.forum_tab, order=45),
        Fragment("game.alerts", pages.forum_alert),
        Fragment("moderate.game", pages.forum_card),
    ],
    jobs=[Job(poll.read_forums, seconds=2)],
    senders={outbox.POSTS: sender.send},
)
