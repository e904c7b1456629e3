from app.server.play.loaded_game import read_game

ATTACK, ATTACKED = "I attack Colombia from Brazil with 1", "attack brasil colombia 1"


def row(bridge):
    with read_game(bridge.table.site, bridge.table.id) as game:
        return game.row


def names(bridge):
    with read_game(bridge.table.site, bridge.table.id) as game:
        return game.players


def say(bridge, name, text, **how):
    """The private answer to a private message."""
    return bridge.whisper(name, text, **how)[1]


def resign(bridge, name):
    say(bridge, name, "I resign")
    return bridge.whisper(name, "yes")


def miss_turns(bridge, absent, present):
    """Let deadlines pass until the seat is offered to others."""
    for _ in range(8):
        for name in present:
            bridge.board.whisper(name, "Orders: none")
        bridge.work()
        bridge.to_deadline()
        bridge.work(0)
        bridge.work()
        if bridge.seat(absent).away:
            return
    raise AssertionError("the seat was never offered")
