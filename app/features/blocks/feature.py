from app.features.blocks import api, listeners, pages
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.seat_changed.to(listeners.end_seat_blocks),
        signals.account_joined.to(listeners.move_seat_blocks),
    ],
    fragments=[
        Fragment("account.sections", pages.account_link, order=22),
        Fragment("report.sections", pages.seats_section),
        Fragment("talk.notes", pages.blocked_note),
    ],
)
