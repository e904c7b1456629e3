from app.features.blocks import models  # noqa: F401
from app.server.feature import Feature

FEATURE = Feature()
