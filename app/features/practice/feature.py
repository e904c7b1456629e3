from app.features.accounts.signals import guest_logged_in, language_chosen
from app.features.practice import api, forum_war_guide, listeners, owners, pages, tasks
from app.server.feature import Feature, Fragment, Job
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.before_close.in_practice.to(forum_war_guide.record_progress),
        signals.stepped.in_practice.to(listeners.ready_if_no_choice),
        signals.between_steps.in_practice.to(listeners.end_if_too_long_or_empty),
        signals.seat_changed.in_practice.to(listeners.end_if_player_left),
        language_chosen.to(owners.translate_names),
        guest_logged_in.to(owners.take_over_games),
    ],
    fragments=[
        Fragment("home.hero", pages.try_now_button),
        Fragment("home.sections", pages.practice_list, order=30),
        Fragment("kind.actions", pages.start_button, order=10),
        Fragment("game.prompt", pages.guide_prompt),
        Fragment("game.side", pages.practice_sidebar, order=80),
    ],
    jobs=[Job(tasks.delete_idle, seconds=600)],
)
