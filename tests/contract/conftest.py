import pytest

from app.games import catalogue

pytest.register_assert_rewrite(
    *(
        f"tests.contract.{name}"
        for name in ("playing", "positions", "presenting", "schemas", "secrecy")
    )
)


@pytest.fixture
def register(monkeypatch):
    return lambda kind: monkeypatch.setitem(catalogue(), kind.key, kind)
