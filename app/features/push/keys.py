"""The site's signing key, which is made on first use and kept in the database."""

from contextlib import suppress
from typing import TYPE_CHECKING

from sqlalchemy import select

from app.features.push.models import SigningKey
from app.server import outbound
from app.server.db.upserts import insert_into
from app.server.site import Site

if TYPE_CHECKING:
    from app.features.push.protocol import PrivateKey


def signing_key(site: Site) -> "PrivateKey":
    """Return the first key that can be decrypted. Call it outside any session.

    One that cannot is kept, because the operator may yet bring the right secret key back.
    """
    from app.features.push import protocol

    stored = site.db.rows(select(SigningKey.key).order_by(SigningKey.number))
    for each in stored:
        with suppress(outbound.DecryptionError):
            return protocol.key_from_text(outbound.decrypt(site, each.key))
    key = outbound.encrypt(site, protocol.key_to_text(protocol.new_key()))
    with site.db.write() as session:
        insert = insert_into(session, SigningKey).values(number=len(stored) + 1, key=key)
        session.execute(insert.on_conflict_do_nothing())
    # Another process may have stored its key first.
    return signing_key(site)


def public_key(site: Site) -> str:
    from app.features.push import protocol

    return protocol.encode(protocol.point_of(signing_key(site).public_key()))
