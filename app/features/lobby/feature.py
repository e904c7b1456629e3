from app.features.lobby import api, creating, moderator_actions, pages, waiting
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, creating.router, pages.router, waiting.router],
    fragments=[Fragment("game.waiting", waiting.controls, order=20)],
    moderator_actions=[
        moderator_actions.Remove,
        moderator_actions.AddBot,
        moderator_actions.Reorder,
        moderator_actions.Cancel,
    ],
)
