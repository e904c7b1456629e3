from app.server.auth.models import Account


def confirmed_address(account: Account) -> str | None:
    return account.email if account.email_confirmed else None
