from app.features.posts import api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router], fragments=[Fragment("game.tabs", pages.post_tab, order=40)]
)
