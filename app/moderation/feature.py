from app.moderation import api, clock, corrections, deliveries, log, pages, people

ROUTERS = (api.router, log.api, log.pages, pages.router)
REGISTERED = (clock, corrections, deliveries, people)
