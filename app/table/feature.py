from app.table import api, order_api, order_forms, pages

ROUTERS = (api.router, order_api.router, pages.router, order_forms.router)
