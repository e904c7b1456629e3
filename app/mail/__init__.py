"""E-mail, through the outbox, and the address of each account."""

from app.mail.addresses import checked_address, confirmed_address
from app.mail.sending import mail_is_on, send_mail

__all__ = ["checked_address", "confirmed_address", "mail_is_on", "send_mail"]
