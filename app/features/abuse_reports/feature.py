from app.features.abuse_reports import api, listeners, pages
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.account_deleted.to(listeners.remove_name),
        signals.account_joined.to(listeners.follow_sender),
    ],
    fragments=[
        Fragment("admin.sections", pages.reports_section, order=5),
        Fragment("game.tabs", pages.report_tab, order=95),
        Fragment("profile.sections", pages.profile_links, order=90),
    ],
)
