"""Tells people what needs them: in the site, by mail, by webhook and in a calendar."""

from app.features.notifications.service import notify_accounts, notify_moderators

__all__ = ["notify_accounts", "notify_moderators"]
