from app.features.history import api, dice_api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, dice_api.router, pages.router],
    fragments=[Fragment("game.tabs", pages.tabs, order=30)],
)
