"""Notices on the site, by push, e-mail and webhook; e-mail addresses; the deadline calendar."""

from app.features.notifications.models import SEAT_TOPIC
from app.features.notifications.notice_text import with_reason
from app.features.notifications.service import notify_accounts, notify_moderators, notify_seats

__all__ = ["SEAT_TOPIC", "notify_accounts", "notify_moderators", "notify_seats", "with_reason"]
