import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.games import catalogue
from tests.tiny_game import Forts


@pytest.fixture(autouse=True)
def forts(monkeypatch):
    monkeypatch.setitem(catalogue(), Forts.key, Forts)


@pytest.fixture
def warpost():
    return lambda *arguments: CliRunner().invoke(
        cli, [*map(str, arguments)], catch_exceptions=False
    )
