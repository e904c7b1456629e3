from app.accounts import api, login, own_account, recovery

ROUTERS = (api.router, login.router, own_account.router, recovery.router)
