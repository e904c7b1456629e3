from app.workshop import api, pages

ROUTERS = (api.router, pages.router)
