"""A folder of `app` is a feature if it has a `feature.py` with a `ROUTERS` tuple.

Importing that module also registers the feature's tables, signals, jobs and page fragments.
"""

import importlib
from functools import cache
from pathlib import Path
from types import ModuleType


@cache
def load_features() -> list[ModuleType]:
    names = sorted(path.parent.name for path in Path(__file__).parent.glob("*/feature.py"))
    return [importlib.import_module(f"app.{name}.feature") for name in names]
