"""Sign-up, login, account settings and account deletion."""
