from app.attendance import absences, api, pages, profiles

ROUTERS = (api.router, pages.router, profiles.api, profiles.pages)
REGISTERED = (absences,)
