from app.moderation import api, clock

ROUTERS = (api.router,)
REGISTERED = (clock,)
