"""Notices on the site, by e-mail and by webhook; e-mail addresses; and the deadline calendar."""

from app.features.notifications.service import notify_accounts, notify_moderators

__all__ = ["notify_accounts", "notify_moderators"]
