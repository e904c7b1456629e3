from app.features.sandbox import api, listeners, pages, tasks
from app.server.feature import Feature, Fragment, Job
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[signals.player_left.to(listeners.delete_copies)],
    fragments=[
        Fragment("game.tabs", pages.sandbox_tab, order=34),
        Fragment("sandbox.bar", pages.sandbox_bar),
    ],
    jobs=[Job(tasks.delete_expired, seconds=600)],
)
