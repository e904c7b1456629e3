from app.decks import api, pages

ROUTERS = (api.router, pages.router)
