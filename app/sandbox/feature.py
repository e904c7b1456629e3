from app.sandbox import api, pages

ROUTERS = (api.router, pages.router)
