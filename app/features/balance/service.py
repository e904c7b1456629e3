from sqlalchemy import select

from app.engine import Refused, Speaker
from app.features.balance.figures import balance_of
from app.features.balance.models import DONE, PLAYING, WAITING, Trial
from app.features.balance.schemas import TrialOut
from app.features.balance.tasks import BalanceSettings
from app.i18n import msg
from app.problems import Conflict
from app.referee.sample_deal import names_in
from app.server.limits import rates
from app.server.play import LoadedGame
from app.server.play.frozen_settings import rules_of
from app.server.play.seats import require_open
from app.server.web import RequestContext

USUAL_GAMES = 100
LONGEST_QUEUE = 20


def queue_trial(ctx: RequestContext, game_id: int, games: int | None, players: int | None) -> None:
    ctx.spend(rates.BALANCE_TESTS)
    with ctx.change_game(game_id) as game:
        _queue(game, ctx.require_moderator(game).id, games, players)


def _queue(game: LoadedGame, account_id: int, games: int | None, players: int | None) -> None:
    require_open(game)
    session, most = game.session, game.site.part(BalanceSettings).balance_games
    games = min(USUAL_GAMES, most) if games is None else games
    players = (game.options.seats or game.rules.max_players) if players is None else players
    if not 1 <= games <= most:
        raise Refused(msg("A test plays 1 to {n} games.", n=most))
    if fault := game.rules.seats_fault(players):
        raise Refused(fault)
    unfinished = Trial.status.in_([WAITING, PLAYING])
    queue = session.execute(select(Trial.game_id, Trial.account_id).where(unfinished)).all()
    if any(each.game_id == game.id or each.account_id == account_id for each in queue):
        raise Conflict(msg("You have a test under way. Wait for it, or stop it."))
    if len(queue) >= LONGEST_QUEUE:
        raise Conflict(msg("Too many tests are waiting. Try again later."))
    if last := session.get(Trial, game.id):
        session.delete(last)
        session.flush()
    asked = {"players": players, "games": games, "asked_at": game.now}
    session.add(Trial(game_id=game.id, account_id=account_id, edition=game.row.edition, **asked))
    session.flush()


def cancel_trial(ctx: RequestContext, game_id: int) -> None:
    """Stop the trial, and keep the games played so far."""
    with ctx.change_game(game_id) as game:
        ctx.require_moderator(game)
        trial = game.session.get(Trial, game.id, with_for_update=True)
        if trial and trial.status in (WAITING, PLAYING):
            trial.status, trial.slot, trial.runner = DONE, None, None


def trial_of(game: LoadedGame, language: str) -> TrialOut | None:
    trial = game.session.get(Trial, game.id)
    if trial is None:
        return None
    outdated = trial.edition != game.row.edition
    rules = rules_of(game.session, trial.edition) if outdated else game.rules
    speaker = Speaker(language, names_in(rules))
    balance = balance_of(trial.outcomes, speaker) if trial.outcomes else None
    stored = {key: getattr(trial, key) for key in ("status", "players", "games")}
    return TrialOut(**stored, played=len(trial.outcomes), outdated=outdated, balance=balance)
