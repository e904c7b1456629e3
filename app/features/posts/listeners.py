from app.features.posts.models import Amendment
from app.features.posts.phases import AMENDING, latest_amendment
from app.server.play import LoadedGame
from app.server.play.models import LogEntry


def amend_post(game: LoadedGame, entry: LogEntry) -> None:
    if entry.action in AMENDING and entry.to is None:
        row, last = game.row, latest_amendment(game, game.row.window)
        game.session.add(
            Amendment(
                game_id=row.id,
                window=row.window,
                revision=last.revision + 1 if last else 1,
                players=game.players,
                state=row.state,
                at=game.now,
            )
        )
