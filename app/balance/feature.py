from app.balance import jobs, routes

ROUTERS = (routes.api, routes.pages)
REGISTERED = (jobs,)
