from app.imports import api, pages

ROUTERS = (api.router, pages.router)
