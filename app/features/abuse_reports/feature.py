from app.features.abuse_reports import models  # noqa: F401
from app.server.feature import Feature

FEATURE = Feature()
