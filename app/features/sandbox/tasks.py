from sqlalchemy import ColumnElement, select

from app.features.sandbox.retention import LIFETIME, delete_game
from app.server.play import GameRow
from app.server.play.faults import guard_game
from app.server.play.loaded_game import lock
from app.server.site import Site

DELETED_AT_A_TIME = 200


def delete_expired(site: Site) -> None:
    delete_games(site, GameRow.maker_id.is_not(None), GameRow.created_at <= site.now() - LIFETIME)


def delete_games(site: Site, *conditions: ColumnElement[bool]) -> None:
    with site.db.read() as session:
        ids = session.scalars(select(GameRow.id).where(*conditions).limit(DELETED_AT_A_TIME)).all()
    for game_id in ids:
        with guard_game(site, game_id), site.db.write() as session:
            if lock(site, session, game_id, wait=False):
                delete_game(session, game_id)
