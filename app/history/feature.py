from app.history import api, dice_api, pages

ROUTERS = (api.router, dice_api.router, pages.router)
