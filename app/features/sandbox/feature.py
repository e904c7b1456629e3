from app.features.sandbox import api, pages, tasks
from app.server.feature import Feature, Fragment, Job

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[
        Fragment("game.tabs", pages.sandbox_tab, order=34),
        Fragment("sandbox.bar", pages.sandbox_bar),
    ],
    jobs=[Job(tasks.delete_expired, seconds=600)],
)
