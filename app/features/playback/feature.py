from app.features.playback import api, news, pages
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[Fragment("game.news", pages.news_box)],
    listeners=[signals.seat_changed.to(news.forget_seen)],
)
