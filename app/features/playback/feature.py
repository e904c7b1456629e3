from app.features.playback import api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[Fragment("game.news", pages.news_box)],
)
