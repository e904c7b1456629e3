from app.features.moderation import api, pages
from app.features.moderation.moderator_actions import clock, corrections, deliveries, orders, people
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[
        Fragment("game.tabs", pages.moderate_tab, order=70),
        Fragment("game.alerts", pages.proposal_alerts),
        Fragment("game.pulse", pages.change_marker),
        Fragment("home.sections", pages.dashboard_link, order=10),
    ],
    moderator_actions=[
        deliveries.Retry,
        clock.Pause,
        clock.Resume,
        clock.Extend,
        clock.SetDeadline,
        clock.Resolve,
        clock.SetClock,
        corrections.Edit,
        corrections.Rollback,
        corrections.Dice,
        corrections.End,
        people.Replace,
        people.AddToWaitingList,
        people.RemoveFromWaitingList,
        people.AddModerator,
        orders.OpenSecrets,
        orders.EnterOrders,
    ],
)
