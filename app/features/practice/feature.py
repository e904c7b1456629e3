from app.features.practice import api, forum_war_guide, listeners, pages, tasks
from app.server.feature import Feature, Fragment, Job
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.before_close.in_practice.to(forum_war_guide.remember),
        signals.stepped.in_practice.to(listeners.pass_if_idle),
        signals.between_steps.in_practice.to(listeners.end_if_spent),
        signals.seat_changed.in_practice.to(listeners.end_if_left),
    ],
    fragments=[
        Fragment("home.hero", pages.invitation),
        Fragment("home.sections", pages.own_games, order=30),
        Fragment("kind.actions", pages.start_button, order=10),
        Fragment("game.prompt", pages.guidance),
        Fragment("game.side", pages.about, order=80),
    ],
    jobs=[Job(tasks.prune, seconds=600)],
)
