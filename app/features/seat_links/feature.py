from app.features.seat_links import links, pages
from app.server.feature import Feature
from app.server.play import signals

FEATURE = Feature(
    routers=[pages.router],
    listeners=[signals.seat_changed.to(links.end), signals.before_unseat.to(links.end)],
)
