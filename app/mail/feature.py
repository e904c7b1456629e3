from app.mail import routes

ROUTERS = (routes.api, routes.pages)
