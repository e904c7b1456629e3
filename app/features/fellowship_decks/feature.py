from app.features.fellowship_decks import api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[Fragment("game.tabs", pages.tab, order=10), Fragment("game.alerts", pages.reminder)],
)
