"""Every case file gives the result that it expects."""

from pathlib import Path

import pytest

from app.referee.cases import differences, load_case, play_case

FOLDER = Path(__file__).parent / "cases"


@pytest.mark.parametrize(
    "path", sorted(FOLDER.rglob("*.toml")), ids=lambda path: f"{path.parent.name}/{path.stem}"
)
def test_case(path):
    case = load_case(path.read_bytes())
    result = play_case(case)
    assert case.expect, "the case expects nothing"
    assert list(differences(case.expect, result)) == []
    if "refused" not in case.expect:
        assert result["refused"] == []
