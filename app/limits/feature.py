from sqlalchemy import delete

from app.limits.tables import Tally
from app.play.jobs import every
from app.site import Site

ROUTERS = ()


@every(600)
def forget_old_tallies(site: Site) -> None:
    with site.db.write() as session:
        session.execute(delete(Tally).where(Tally.ends_at <= site.now()))
