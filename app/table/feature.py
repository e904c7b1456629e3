from app.table import api, order_api, order_forms, pages, trial_api

ROUTERS = (api.router, order_api.router, trial_api.router, pages.router, order_forms.router)
