"""Prometheus metrics, served on a separate port if the operator sets one."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from prometheus_client import REGISTRY, start_http_server
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select
from sqlalchemy.exc import SQLAlchemyError

from app.server.outbox import WAITING, OutboxMessage
from app.server.play import PAUSED, RUNNING, GameRow
from app.server.play.models import Heartbeat
from app.server.site import Site

_GAMES = select(func.count()).where(GameRow.maker_id.is_(None))
_GAUGES = {
    "clock_lag_seconds": (
        "How long the most overdue game has waited",
        select(func.min(GameRow.due_at)),
    ),
    "heartbeat_age_seconds": ("Time since any scheduler last ran", select(Heartbeat.at)),
    "outbox_age_seconds": (
        "The age of the oldest unsent message",
        select(func.min(OutboxMessage.created_at)).where(OutboxMessage.status == WAITING),
    ),
    "outbox_letters": (
        "Unsent messages",
        select(func.count()).where(OutboxMessage.status == WAITING),
    ),
    "running_games": ("Running games", _GAMES.where(GameRow.status == RUNNING)),
    "paused_games": ("Paused games", _GAMES.where(GameRow.status == PAUSED)),
    "faulty_games": (
        "Games paused by an error",
        _GAMES.where(GameRow.status == PAUSED, GameRow.fault.is_not(None)),
    ),
}
_ALL_GAUGES = select(*(query.scalar_subquery() for _, query in _GAUGES.values()))


class SiteGauges(Collector):
    """Read from the database at each scrape, so every process reports the same."""

    def __init__(self, site: Site) -> None:
        self._site = site

    def collect(self) -> Iterator[Metric]:
        try:
            found = self._site.db.rows(_ALL_GAUGES)
        except SQLAlchemyError:
            found = []
        yield GaugeMetricFamily("warpost_database_up", "Whether the database answers", len(found))
        for row in found:
            for (name, (description, _)), value in zip(_GAUGES.items(), row, strict=True):
                if isinstance(value, datetime):
                    value = max(0, (self._site.now() - value).total_seconds())
                yield GaugeMetricFamily(f"warpost_{name}", description, value or 0)


@contextmanager
def serving_metrics(site: Site) -> Iterator[None]:
    if site.config.metrics_port is None:
        yield
        return
    server, _ = start_http_server(site.config.metrics_port, site.config.metrics_host)
    REGISTRY.register(gauges := SiteGauges(site))
    try:
        yield
    finally:
        REGISTRY.unregister(gauges)
        server.shutdown()
        server.server_close()
