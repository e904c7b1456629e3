from app.features.profiles import leaderboards, listeners, service
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[service.api, service.pages, leaderboards.api, leaderboards.pages],
    listeners=[signals.window_opened.to(listeners.rate)],
    fragments=[
        Fragment("profile.sections", leaderboards.on_profile),
        Fragment("kind.actions", leaderboards.link, order=20),
        Fragment("account.sections", service.own_profile, order=5),
    ],
)
