from app.notices import api, calendar, dispatch, pages, reminders, triggers, unsubscribing

ROUTERS = (api.router, pages.router, calendar.router, unsubscribing.router)
REGISTERED = (dispatch, reminders, triggers)
