from app.lobby import api, creating, pages

ROUTERS = (api.router, creating.router, pages.router)
