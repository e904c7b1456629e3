"""Shortcuts to moderate a `Table` and to read its log and attendance."""

from app.server.play.loaded_game import lock_game
from app.server.play.models import Moderator


def moderate(table, action, who=None, expect=200, **more):
    path = f"{table.path}/moderation"
    return (who or table.moderator).post(path, expect=expect, action=action, **more).json()


def attend(table, who, action, expect=200, **more):
    return who.post(f"{table.path}/attendance", expect=expect, action=action, **more).json()


def roll(table, who=None):
    return (who or table.moderator).get(f"{table.path}/attendance").json()


def log(table, who=None):
    return (who or table.moderator).get(f"{table.path}/log").json()


def told(table, who=None):
    return [entry["text"] for entry in log(table, who)]


def notices(who):
    return "\n".join(each["text"] for each in who.get("/notices").json())


def deadline(table):
    return table.read()["phase"]["deadline"]


def appoint(table, who):
    with lock_game(table.site, table.id) as game:
        game.row.moderators.append(Moderator(account_id=who.id))
    return who


def without(table, *missing):
    """Ends the phase: all but `missing` are ready with no orders, and it times out if need be."""
    game = table.read()
    for player, seat in zip(table.players, game["players"], strict=True):
        if player not in missing and seat["awaited"]:
            table.order(player, ready=True)
    if table.read()["phase"]["id"] == game["phase"]["id"]:
        table.time_out()
