"""The site's own card database, which a game with the players' own decks starts from."""

from typing import BinaryIO

from sqlalchemy import delete

from app.engine import AnyGame
from app.engine.decoding import decode_upload
from app.features.fellowship_decks.models import SiteCards
from app.games import bind
from app.games.fellowship.decks import database
from app.games.fellowship.game import Fellowship
from app.server.site import Site

_ROW = 1


def load(site: Site, file: BinaryIO) -> int:
    """Replaces it, and returns the number of cards. Existing games keep the one they have."""
    data = file.read(database.MOST_BYTES + 1)
    if len(data) > database.MOST_BYTES:
        raise database.too_big()
    settings = bind(Fellowship.key, {"cards": database.read_file(decode_upload(data))}).settings
    stored = settings.model_dump(mode="json", include={"cards"})
    with site.db.write() as session:
        session.merge(SiteCards(id=_ROW, database=stored))
    return len(stored["cards"])


def remove(site: Site) -> None:
    with site.db.write() as session:
        session.execute(delete(SiteCards))


def add_to(site: Site, rules: AnyGame) -> AnyGame | None:
    if not isinstance(rules, Fellowship) or rules.settings.decks != "own" or rules.settings.cards:
        return None
    with site.db.read() as session:
        row = session.get(SiteCards, _ROW)
        stored = row.database if row else None
    return bind(rules.key, rules.settings.model_dump(mode="json") | stored) if stored else None
