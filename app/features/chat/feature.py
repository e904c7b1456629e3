from app.features.chat import api, listeners, moderator_actions, pages
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.account_deleted.to(listeners.anonymize_messages),
        signals.account_joined.to(listeners.move_messages),
    ],
    fragments=[
        Fragment("game.side", pages.identities_panel, order=10),
        Fragment("game.alerts", pages.alias_alert),
        Fragment("game.tabs", pages.talk_tab, order=10),
        Fragment("game.talk", pages.talk_pane),
        Fragment("game.unread", pages.unread_count),
        Fragment("game.pulse", pages.change_marker),
    ],
    moderator_actions=[moderator_actions.Hide],
)
