from app.forum import api, closing, courier, listening, pages, reading

ROUTERS = (api.router, pages.router)
REGISTERED = (closing, courier, listening, reading)
