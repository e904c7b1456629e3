from app.features.attendance import absences, api, pages, vacancies, votes
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.before_close.to(absences.count_missed_turns),
        signals.before_close.to(absences.count_kept_turns),
        signals.orders_saved.to(absences.count_kept_live_turn),
        signals.orders_saved.to(absences.note_orders),
        signals.between_steps.to(vacancies.end_if_forfeited),
        signals.between_steps.to(votes.tally),
        signals.logged.to(votes.clear_pause_votes),
    ],
    fragments=[
        Fragment("game.tabs", pages.players_tab, order=55),
        Fragment("game.pulse", pages.change_marker),
        Fragment("game.alerts", pages.alerts),
        Fragment("home.sections", pages.waiting_lists, order=20),
    ],
)
