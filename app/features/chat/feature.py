from app.features.chat import api, identities, listeners, moderator_actions, pages
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router, identities.router],
    listeners=[signals.account_deleted.to(listeners.forget)],
    fragments=[
        Fragment("game.side", identities.panel, order=10),
        Fragment("game.alerts", identities.own_name),
        Fragment("game.tabs", pages.tab, order=10),
        Fragment("game.pulse", pages.pulse),
    ],
    moderator_actions=[moderator_actions.Hide],
)
