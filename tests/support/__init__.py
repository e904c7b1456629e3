import os

import pytest


def lacking(what):
    """Skips the test and says why. In CI nothing may skip."""
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")
