"""Rate limit counters, stored in the database so that all processes share them."""

import hashlib
import math
import threading
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import case, delete, update

from app.i18n import nmsg
from app.problems import Problem
from app.server.db.upserts import insert_into
from app.server.limits.models import RateCounter
from app.server.limits.rates import Rate
from app.server.site import Site

_MOST_QUOTAS = 20_000


class RateLimited(Problem):
    status = 429

    def __init__(self, seconds: float) -> None:
        super().__init__(
            nmsg(
                "Too many requests. Try again in {n} minute.",
                "Too many requests. Try again in {n} minutes.",
                math.ceil(seconds / 60),
            )
        )
        self.headers = {"Retry-After": str(math.ceil(seconds))}


@dataclass(slots=True)
class _Quota:
    """The uses of one limit that this process has reserved and not yet spent."""

    ends_at: datetime | None = None
    left: int = 0
    is_last: bool = False
    lock: threading.Lock = field(default_factory=threading.Lock)


class _Quotas(dict[tuple[str, str], _Quota]):
    """By rate and caller. Dropping an entry loses its reserved uses, and never grants more."""


def spend(site: Site, rate: Rate, who: str) -> None:
    """Count one use, or raise `RateLimited`. Call it outside any session."""
    if not site.config.rate_limits:
        return
    quota = _quota(site, rate, who)
    with quota.lock:
        now = site.now()
        if not quota.ends_at or quota.ends_at <= now or not (quota.left or quota.is_last):
            used, quota.ends_at = _reserve(site, rate, who, now)
            quota.left = max(0, min(rate.batch, rate.most - used + rate.batch))
            quota.is_last = used > rate.most
        if not quota.left:
            raise RateLimited((quota.ends_at - now).total_seconds())
        quota.left -= 1


def refund(site: Site, rate: Rate, who: str) -> None:
    """Refund one use. Spending first and refunding later keeps parallel requests in the limit."""
    if not site.config.rate_limits:
        return
    with site.db.write() as session:
        counted = update(RateCounter).where(
            RateCounter.key == _key(rate, who), RateCounter.used > 0
        )
        session.execute(counted.values(used=RateCounter.used - 1))
    _quota(site, rate, who).is_last = False


def delete_expired_counters(site: Site) -> None:
    with site.db.write() as session:
        session.execute(delete(RateCounter).where(RateCounter.ends_at <= site.now()))


def _quota(site: Site, rate: Rate, who: str) -> _Quota:
    quotas = site.part(_Quotas)
    if len(quotas) > _MOST_QUOTAS:
        quotas.clear()
    return quotas.get((rate.name, who)) or quotas.setdefault((rate.name, who), _Quota())


def _key(rate: Rate, who: str) -> str:
    return hashlib.sha256(f"{rate.name} {who}".encode(errors="replace")).hexdigest()[:32]


def _reserve(site: Site, rate: Rate, who: str, now: datetime) -> tuple[int, datetime]:
    ends_at, is_over = now + timedelta(minutes=rate.minutes), RateCounter.ends_at <= now
    with site.db.write() as session:
        first = insert_into(session, RateCounter).values(
            key=_key(rate, who), used=rate.batch, ends_at=ends_at
        )
        again = {
            "used": case((is_over, 0), else_=RateCounter.used) + rate.batch,
            "ends_at": case((is_over, first.excluded.ends_at), else_=RateCounter.ends_at),
        }
        counted = first.on_conflict_do_update(index_elements=["key"], set_=again)
        used, ends_at = session.execute(
            counted.returning(RateCounter.used, RateCounter.ends_at)
        ).one()
    return used, ends_at
