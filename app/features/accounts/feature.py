from app.features.accounts import api, pages, tasks
from app.server.feature import Feature, Job

FEATURE = Feature(
    routers=[api.router, pages.router],
    jobs=[Job(tasks.delete_expired_credentials, seconds=3600)],
)
