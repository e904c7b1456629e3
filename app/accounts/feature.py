from app.accounts import api, login, own_account

ROUTERS = (api.router, login.router, own_account.router)
