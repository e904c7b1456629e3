from app.talk import api, hiding, pages, unmasking

ROUTERS = (api.router, pages.router, unmasking.router)
REGISTERED = (hiding,)
