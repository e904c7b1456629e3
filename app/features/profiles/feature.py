from app.features.profiles import api, listeners, pages
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, api.ratings_router, pages.router],
    listeners=[signals.window_opened.to(listeners.update_ratings)],
    fragments=[
        Fragment("profile.sections", pages.ratings_section),
        Fragment("kind.actions", pages.leaderboard_link, order=20),
        Fragment("account.sections", pages.own_profile_link, order=5),
    ],
)
