from app.features.sandbox import api, pages, retention
from app.server.feature import Feature, Fragment, Job

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[
        Fragment("game.tabs", pages.sandbox_tab, order=34),
        Fragment("sandbox.bar", pages.bar),
    ],
    jobs=[Job(retention.discard_old, seconds=600)],
)
