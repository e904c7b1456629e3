"""Tells people what needs them: in the site, by mail, by webhook and in a calendar."""

from app.notices.posting import notify_accounts, notify_moderators
from app.notices.preferences import forget_account

__all__ = ["forget_account", "notify_accounts", "notify_moderators"]
