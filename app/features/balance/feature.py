from app.features.balance import api, tasks
from app.server.feature import Feature, Fragment, Job

FEATURE = Feature(
    routers=[api.api, api.pages],
    fragments=[Fragment("game.tabs", api.tab, order=75)],
    jobs=[Job(tasks.tend, seconds=2)],
)
