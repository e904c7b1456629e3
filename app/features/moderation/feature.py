from app.features.moderation import api, log, pages
from app.features.moderation.moderator_actions import clock, corrections, deliveries, people
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, log.api, log.pages, pages.router],
    fragments=[
        Fragment("game.tabs", pages.tab, order=70),
        Fragment("game.alerts", pages.alerts),
        Fragment("game.pulse", pages.pulse),
        Fragment("home.sections", pages.link, order=10),
    ],
    moderator_actions=[
        deliveries.Retry,
        clock.Pause,
        clock.Resume,
        clock.Extend,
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
        people.OpenSecrets,
        people.EnterOrders,
    ],
)
