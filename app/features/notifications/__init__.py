"""Notices on the site, by e-mail and by webhook; e-mail addresses; and the deadline calendar."""

from app.features.notifications.models import SEAT_TOPIC
from app.features.notifications.notice_text import with_reason
from app.features.notifications.service import notify_accounts, notify_moderators, notify_seats

__all__ = ["SEAT_TOPIC", "notify_accounts", "notify_moderators", "notify_seats", "with_reason"]
