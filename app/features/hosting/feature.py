from app.features.hosting import api, backups, listeners, pages
from app.server.admin import status_wanted
from app.server.feature import Feature, Fragment, Job

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[status_wanted.to(listeners.backup_status)],
    fragments=[
        Fragment("admin.sections", pages.backups_section, order=10),
        Fragment("admin.sections", pages.invitations_section, order=20),
    ],
    jobs=[Job(backups.back_up_if_due, seconds=1)],
)
