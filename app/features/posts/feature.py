from app.features.posts import api
from app.server.feature import Feature

FEATURE = Feature(routers=[api.router])
