"""Accounts, and the passwords, sessions and tokens that prove who is asking."""
