from app.features.admin import api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[Fragment("site.nav", pages.nav_link, order=80)],
)
