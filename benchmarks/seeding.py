"""Sites full of six-player Forum War: a few games are played, and then copied in the database."""

import json
from dataclasses import dataclass
from random import Random
from typing import Any

from sqlalchemy import Table, func, insert, literal, select, text
from sqlalchemy.orm import Session

from app.bots import decide
from app.engine import Action, Mode
from app.orders import entries_of, write
from app.server.auth.credentials import TOKEN, digest_of
from app.server.auth.models import Account, Credential
from app.server.db import Base
from app.server.play.clock import close_window
from app.server.play.loaded_game import LoadedGame, lock_game, read_game
from app.server.play.models import GameRow, Seat
from app.server.play.player_orders import save_orders
from app.server.play.seats import create_game, read_settings, take_seat
from app.server.site import Site
from benchmarks.load import Call

SEATS = 6
GROUPS = 500
"""Groups of six accounts. A game's id says which of them plays it."""
_GAME_TABLES = ("seats", "moderators", "windows", "steps", "log", "notices")


def token_of(game_id: int, seat: int) -> str:
    return f"token-{account_of(game_id, seat)}"


def account_of(game_id: int, seat: int) -> int:
    return game_id % GROUPS * SEATS + seat + 1


@dataclass(frozen=True, slots=True)
class Game:
    id: int
    phase: int
    drafts: list[list[str]]
    """For each seat, two different sets of legal orders, as text."""

    def read(self, path: str = "", seat: int | None = 0) -> Call:
        token = "" if seat is None else token_of(self.id, seat)
        return Call("GET", f"/api/v1/games/{self.id}{path}", token)

    def page(self, seat: int = 0) -> Call:
        return Call("GET", f"/games/{self.id}", token_of(self.id, seat))

    def save(self, seat: int, draft: int) -> Call:
        body = json.dumps({"phase": self.phase, "text": self.drafts[seat][draft]})
        return Call("PUT", f"/api/v1/games/{self.id}/orders", token_of(self.id, seat), body)


def add_accounts(site: Site) -> None:
    ids, now = range(1, GROUPS * SEATS + 1), site.now()
    accounts = [{"id": n, "name": f"P{n}", "name_key": f"p{n}", "created_at": now} for n in ids]
    tokens = [{"account_id": n, "digest": digest_of(f"token-{n}")} for n in ids]
    with site.db.write() as session:
        session.execute(insert(Account), accounts)
        session.execute(insert(Credential).values(kind=TOKEN, label="", created_at=now), tokens)


def started(site: Site, key: str, seats: int, rng: Random) -> int:
    rules, options = read_settings(key, {"seats": seats})
    with site.db.write() as session:
        game = create_game(site, session, 1, "The War", rules, options)
        game.row.secret = rng.randbytes(32).hex()
        for seat in range(seats):
            take_seat(game, f"Player {'ABCDEF'[seat]}", account_of(game.id, seat), "phrase")
    return game.id


def played(site: Site, turn: int, bot: str, seed: int) -> Game:
    """Play a game up to that turn's Day, in which every seat has saved orders."""
    rng = Random(seed)
    with lock_game(site, started(site, "forum-war", SEATS, rng)) as game:
        while True:
            for each in game.seats:
                save_orders(game, each, entries_of(_orders(game, each, bot, rng)), phase=None)
            if game.row.turn == turn:
                break
            close_window(game)
    with read_game(site, game.id) as game:
        return Game(game.id, game.row.window, [_drafts(game, each, rng) for each in game.seats])


def _orders(game: LoadedGame, seat: Seat, bot: str, rng: Random) -> list[Action]:
    return decide(bot, game.rules, game.match.state, seat.number, Mode.SEALED, rng)


def _drafts(game: LoadedGame, seat: Seat, rng: Random) -> list[str]:
    lexicon, drafts = game.lexicon(game.viewer_for(seat.account_id)), set[str]()
    while len(drafts) < 2:
        drafts |= {write(_orders(game, seat, "random", rng), lexicon, "en")} - {""}
    return sorted(drafts)


def copies_of(site: Site, game: Game, count: int) -> list[Game]:
    """Copy a game with its history. Each copy belongs to the accounts that its id selects."""
    with site.db.write() as session:
        first = session.scalars(select(func.max(GameRow.id))).one() + 1
        ids = select(literal(first).label("id")).cte(recursive=True)
        ids = ids.union_all(select(ids.c.id + 1).where(ids.c.id < first + count - 1))
        _copy(session, Base.metadata.tables["games"], "id", game.id, ids.c.id)
        for name in _GAME_TABLES:
            _copy(session, Base.metadata.tables[name], "game_id", game.id, ids.c.id)
        if not site.db.is_sqlite:
            session.execute(text("SELECT setval('games_id_seq', max(id)) FROM games"))
    return [Game(first + n, game.phase, game.drafts) for n in range(count)]


def _copy(session: Session, table: Table, key: str, game_id: int, new_id: Any) -> None:
    values: dict[str, Any] = {column.name: column for column in table.c if column.name != "id"}
    values[key] = new_id
    if "account_id" in values:
        values["account_id"] = new_id % GROUPS * SEATS + (table.c.account_id - 1) % SEATS + 1
    rows = select(*values.values()).join_from(table, new_id.table, table.c[key] == game_id)
    session.execute(table.insert().from_select(list(values), rows.order_by(new_id)))
