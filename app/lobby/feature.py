from app.lobby import api, creating, pages, powers, waiting

ROUTERS = (api.router, creating.router, pages.router, waiting.router)
REGISTERED = (powers,)
