from app.features.history import api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, api.dice_router, pages.router],
    fragments=[Fragment("game.tabs", pages.history_tabs, order=30)],
)
