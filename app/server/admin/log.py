"""The log of what administrators do."""

from sqlalchemy.orm import Session

from app.i18n import Message
from app.server.admin.models import AdminLogEntry
from app.server.site import Site


def log_action(
    site: Site,
    session: Session,
    by_id: int | None,
    text: Message,
    *,
    account_id: int | None = None,
    reason: str = "",
) -> None:
    """Call it in the action's transaction. `by_id` is None for the command line."""
    session.add(
        AdminLogEntry(
            at=site.now(), by_id=by_id, account_id=account_id, message=text.to_data(), reason=reason
        )
    )
