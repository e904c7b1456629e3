from app.forum import api, closing, courier, listening, pages, reading  # noqa: F401

ROUTERS = (api.router, pages.router)
