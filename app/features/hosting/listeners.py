from app.engine import Json
from app.features.hosting.backups import latest_state
from app.server.site import Site
from app.server.web.times import iso


def backup_status(site: Site) -> Json:
    state = latest_state(site)
    if state is None:
        return {"backup": None}
    last_good = iso(state.saved_at) if state.saved_at else None
    return {"backup": {"folder": state.folder, "last_good": last_good, "error": state.error}}
