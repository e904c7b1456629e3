from app.talk import api, forgetting, hiding, pages, unmasking

ROUTERS = (api.router, pages.router, unmasking.router)
REGISTERED = (forgetting, hiding)
