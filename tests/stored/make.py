"""Writes a site with every game in mid-play: python -m tests.stored.make NAME

Add one whenever a release changes what is stored. Never replace one: each stands for users' data.
"""

import lzma
import sys
import tempfile
from pathlib import Path

from starlette.testclient import TestClient

from app.features.installed import FEATURES
from app.games import catalogue
from app.main import create_app
from app.server.db import Database
from app.server.db.backups import back_up
from app.server.db.migrations import migrate
from app.server.feature import Wiring
from app.server.play.bot_moves import move_for
from app.server.play.clock import close_window
from app.server.play.loaded_game import lock_game
from app.server.site import Site
from app.settings import Config
from tests.support.people import NAMES, Person, seat_table
from tests.support.sites import Clock

PHASES = 5


def let_bots_decide(game):
    window = game.row.window
    for seat in game.seats:
        while game.row.window == window and seat.awaited and not seat.ready:
            move_for(game, seat, "smart")
    return game.row.window == window


def play_on(site, game_id, phases):
    for _ in range(phases):
        with lock_game(site, game_id) as game:
            if game.window and let_bots_decide(game):
                close_window(game)


def make(folder):
    config = Config(data_dir=folder, base_url="http://testserver", rate_limits=False)
    site = Site(config, Database.at(folder / "warpost.sqlite3"), Clock(), wiring=Wiring(FEATURES))
    migrate(site.db)
    client = TestClient(create_app(site))
    people = {name: Person(client, name) for name in ("Mod", *NAMES[:3])}
    for key, kind in catalogue().items():
        has_paces = "pace" in kind.settings_type.model_fields
        for settings in [{}, {"pace": "classic"}] if has_paces else [{}]:
            table = seat_table(site, client, people.get, key, **settings)
            play_on(site, table.id, PHASES)
            with lock_game(site, table.id) as game:
                if not game.window.live:
                    move_for(game, game.seats[0], "smart")
    back_up(site.db, folder / "backup")
    return (folder / "backup").read_bytes()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        packed = lzma.compress(make(Path(scratch)))
    Path(__file__).with_name(f"{sys.argv[1]}.sqlite3.xz").write_bytes(packed)
