from app.features.game_page import api, order_api, pages
from app.server.feature import Feature

FEATURE = Feature(routers=[api.router, order_api.router, pages.router])
