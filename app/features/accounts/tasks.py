from sqlalchemy import delete

from app.server.auth.models import Credential
from app.server.site import Site


def delete_expired_credentials(site: Site) -> None:
    with site.db.write() as session:
        session.execute(delete(Credential).where(Credential.expires_at < site.now()))
