from app.features.accounts import api, credentials, login, pages, recovery
from app.server.feature import Feature, Job

FEATURE = Feature(
    routers=[api.router, login.router, pages.router, recovery.router],
    jobs=[Job(credentials.forget_expired, seconds=3600)],
)
