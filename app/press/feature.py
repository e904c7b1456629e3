from app.press import api, pages

ROUTERS = (api.router, pages.router)
