from app.features.push import api, pages, tasks
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[
        Fragment("home.offers", pages.offer_at_home),
        Fragment("game.side", pages.offer_in_game, order=5),
        Fragment("game.waiting", pages.offer_in_game, order=5),
        Fragment("device.settings", pages.switch),
    ],
    senders={tasks.PUSH: tasks.send_push},
)
