"""The routes, jobs, listeners and senders that the server has without any feature."""

from app.server import outbox
from app.server.feature import Feature, Job
from app.server.limits.counters import delete_expired_counters
from app.server.limits.models import RateCounter
from app.server.mail import messages
from app.server.play import GameRow, signals
from app.server.web import system_routes
from app.server.web.idempotency import delete_expired_keys

FEATURE = Feature(
    routers=[system_routes.router],
    listeners=[signals.account_deleted.to(messages.drop_queued_mail)],
    jobs=[
        Job(delete_expired_counters, seconds=600),
        Job(delete_expired_keys, seconds=3600),
        Job(outbox.deliver, seconds=0.25, at_once=outbox.MOST_AT_ONCE),
    ],
    timers=[
        outbox.OutboxMessage.due_at,
        RateCounter.ends_at,
        GameRow.due_at,
        GameRow.remind_at,
        GameRow.resume_at,
        GameRow.paused_at,
    ],
    senders={messages.MAIL: messages.deliver},
)
