"""A site that the code of commit c2f6ccc wrote. Each game is in mid-play, with posts queued."""

import lzma
from contextlib import closing, nullcontext
from pathlib import Path

import pytest
from sqlalchemy import select

from app.features.forum.models import Link, Member
from app.features.forum.outgoing import first_post, sender
from app.referee.audit import verify
from app.server.db import Database
from app.server.db.backups import _advance_sequences, _copy
from app.server.db.migrations import migrate
from app.server.outbound.encryption import EncryptionSettings
from app.server.outbox import SENT, WAITING, OutboxMessage
from app.server.play import Seat
from app.server.play.clock import close_window
from app.server.play.loaded_game import lock_game
from tests.features.forum.bridge import Bridge, plain
from tests.features.forum.standins.board import BOT
from tests.features.forum.standins.discourse import Discourse
from tests.features.forum.standins.wire import Wire
from tests.support.bot_games import play_phases
from tests.support.people import PASSWORD, Table
from tests.support.sites import new_postgres

STORED = Path(__file__).parent / "c2f6ccc/site.sqlite3.xz"
MOST_PHASES = 2000


@pytest.fixture
def database_url(database_kind, tmp_path):
    """The rows are put in the tables of their time, and this database itself is then migrated."""
    file = tmp_path / "old.sqlite3"
    file.write_bytes(lzma.decompress(STORED.read_bytes()))
    is_sqlite = database_kind == "sqlite"
    with nullcontext(f"sqlite:///{file}") if is_sqlite else new_postgres() as url:
        with closing(Database(url)) as db:
            if not is_sqlite:
                migrate(db, "0001")
                stored = closing(Database.at(file))
                with stored as old, old.engine.connect() as source, db.write() as session:
                    _copy(source, session.connection())
                    _advance_sequences(session.connection())
            migrate(db)
        yield url


@pytest.fixture
def board(site, clock, monkeypatch):
    """The forum as the stored site left it. Maps are not painted."""
    for module in (sender, first_post):
        monkeypatch.setattr(module, "map_png", lambda site, game, number: b"\x89PNG")
    site.parts[EncryptionSettings] = EncryptionSettings(secret_key="the same for every test")
    board = Wire(site).hosts["forum.test"] = Discourse(clock)
    for (thread,) in site.db.rows(select(Link.thread)):
        board.places[int(thread)] = []
        board.say("Zed", "Welcome to the war.", int(thread))
    for name, place in site.db.rows(select(Member.name, Member.conversation)):
        board.partners[int(place)], board.places[int(place)] = name, []
        board.say(name, "Hello, and good luck.", int(place))
    clock.advance(hours=1)
    return board


@pytest.mark.both_databases
def test_it_upgrades_sends_its_posts_and_plays_to_the_end(site, board, person):
    ana = person()
    token = ana.post("/tokens", name="Ana", password=PASSWORD).json()["token"]
    ana.headers = {"Authorization": f"Bearer {token}"}
    tables = [Table(site, each["id"], ana, []) for each in ana.get("/games", mine=True).json()]
    before = {table.id: table.read() for table in tables}
    assert len({game["game"] for game in before.values() if game["status"] == "running"}) == 7
    sealed = dict(site.db.rows(select(Seat.game_id, Seat.orders).filter_by(number=0)))
    assert sum(map(bool, sealed.values())) >= 3

    query = select(OutboxMessage.game_id, OutboxMessage.payload).filter_by(status=WAITING)
    queued = site.db.rows(query)
    assert {game_id for game_id, _ in queued} == before.keys()
    Bridge(tables[0], board).drain()
    assert {row.status for row in site.db.rows(select(OutboxMessage.status))} == {SENT}
    threads = dict(site.db.rows(select(Link.game_id, Link.thread)))
    for game_id, payload in queued:
        thread = [each for each in board.places[int(threads[game_id])] if each.author == BOT]
        posts = board.posted("Ana") if payload["to"] else thread
        assert plain(posts).count(f"{payload['reference']}P1") == 1, payload

    for table in tables:
        with lock_game(site, table.id) as game:
            close_window(game)
        play_phases(table, MOST_PHASES)
        assert table.read()["status"] == "finished"
        record = ana.get(f"{table.path}/export", format="record").json()
        verify(record, before[table.id]["commitment"])
        if sealed[table.id]:
            closed = record["windows"][before[table.id]["phase"]["id"]]["steps"][-1]["input"]
            assert len(closed["orders"]["0"]) == len(sealed[table.id])
            for played, saved in zip(closed["orders"]["0"], sealed[table.id], strict=True):
                assert played.items() >= saved.items()
    assert not board.crashes
