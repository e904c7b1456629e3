from app.features.game_page import api, order_api, order_forms, pages, trial_api
from app.server.feature import Feature

FEATURE = Feature(
    routers=[api.router, order_api.router, trial_api.router, pages.router, order_forms.router]
)
