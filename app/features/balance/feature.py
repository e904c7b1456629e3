from app.features.balance import api, pages, tasks
from app.server.feature import Feature, Fragment, Job

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[Fragment("game.tabs", pages.balance_tab, order=75)],
    jobs=[Job(tasks.run_trials, seconds=2)],
)
