from app.features.posts import api, listeners
from app.server.feature import Feature
from app.server.play import signals

FEATURE = Feature(routers=[api.router], listeners=[signals.logged.to(listeners.amend_post)])
