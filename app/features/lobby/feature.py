from app.features.lobby import api, moderator_actions, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[
        Fragment("game.waiting", pages.seating_controls, order=20),
        Fragment("game.alerts", pages.least_kept_notice),
    ],
    moderator_actions=[
        moderator_actions.Remove,
        moderator_actions.AddBot,
        moderator_actions.Reorder,
        moderator_actions.Cancel,
    ],
)
