from app.features.imports import api, claims, pages
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    listeners=[
        signals.before_unseat.to(claims.renew_link),
        signals.seat_changed.to(claims.delete_link),
    ],
    fragments=[
        Fragment("game.waiting", pages.claim_links, order=10),
        Fragment("moderate.game", pages.claim_links, order=10),
        Fragment("new.more", pages.import_link),
        Fragment("game.report", pages.ledger_link, order=95),
    ],
)
