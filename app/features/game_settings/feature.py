from app.features.game_settings import api, pages
from app.server.feature import Feature, Fragment

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[
        Fragment("game.alerts", pages.warnings_alert, order=5),
        Fragment("account.sections", pages.house_rules_section, order=60),
    ],
)
