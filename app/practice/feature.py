from app.practice import api, pace, pages, pruning

ROUTERS = (api.router, pages.router)
REGISTERED = (pace, pruning)
