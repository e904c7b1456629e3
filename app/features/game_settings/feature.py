from app.features.game_settings import api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[Fragment("account.sections", pages.saved_rules, order=60)],
)
