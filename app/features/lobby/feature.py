from app.features.lobby import absentees, api, moderator_actions, pages, thumbnails
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router, thumbnails.router],
    listeners=[signals.went_absent.to(absentees.free_waiting_seats)],
    fragments=[
        Fragment("game.waiting", pages.seating_controls, order=20),
        Fragment("game.alerts", pages.least_kept_notice),
    ],
    moderator_actions=[
        moderator_actions.Remove,
        moderator_actions.AddBot,
        moderator_actions.Reorder,
        moderator_actions.Start,
        moderator_actions.Cancel,
    ],
)
