from datetime import timedelta

from app.features.practice.service import delete_guest, has_new_phase, idle_guests
from app.features.sandbox.tasks import DELETED_AT_A_TIME, delete_games
from app.server.db import skip_on_error
from app.server.play import GameRow
from app.server.site import Site

LIFETIME = timedelta(days=7)


def delete_idle(site: Site) -> None:
    since = site.now() - LIFETIME
    delete_games(site, GameRow.practice.expression, ~has_new_phase(since))
    with site.db.read() as session:
        guests = session.scalars(idle_guests(since).limit(DELETED_AT_A_TIME)).all()
    for guest_id in guests:
        with skip_on_error(f"guest {guest_id}"), site.db.write() as session:
            delete_guest(site, session, guest_id)
