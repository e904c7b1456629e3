"""What any feature needs of the site's administrators: their log, and alerts to them."""

from app.server.admin.alerts import clear_alert, status_wanted, tell_administrators
from app.server.admin.log import log_action

__all__ = ["clear_alert", "log_action", "status_wanted", "tell_administrators"]
