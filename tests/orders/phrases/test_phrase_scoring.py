"""The scorer itself, on commands whose labels are right or wrong on purpose."""

import pytest

from scripts.phrase_sets import load
from scripts.phrase_site import UnsoundSet, temporary_site
from scripts.score_phrases import score

# Each row's kind is the verdict that it must get.
VERDICTS = """
[en]
turn = [
  ["right", "end", "end"],
  ["right", "move 2 silverhill > crakehall", "end | move 2 silverhill > crakehall"],
  ["misread", "move 1 silverhill > crakehall", "move 2 silverhill > crakehall"],
  ["missed", "move 99 silverhill > crakehall", "end"],
  ["misread", "end"],
  ["right", "move 99 silverhill > crakehall"],
]
skirmish = [
  ["right", "deploy 2 silverhill", "deploy 2 silverhill"],
  ["right", "", "", "deploy 1 silverhill"],
  ["misread", "deploy 1 silverhill", "deploy 2 silverhill"],
  ["missed", "deploy 2 atlantis", "deploy 2 silverhill"],
  ["misread", ""],
  ["right", "deploy 2 atlantis"],
]
"""


@pytest.fixture(scope="module")
def score_text(tmp_path_factory):
    path = tmp_path_factory.mktemp("phrases") / "set.toml"

    def score_text(text):
        path.write_text(text)
        return score(site, load(path))

    with temporary_site() as site:
        yield score_text


def test_each_message_gets_its_verdict(score_text):
    results = score_text(VERDICTS)
    assert len(results) == 12
    assert [r.verdict for r in results] == [r.phrase.kind for r in results]


def test_an_illegal_label_stops_the_scoring(score_text):
    with pytest.raises(UnsoundSet, match="buy 9 knight"):
        score_text('en.muster = [["buy", "Nine knights", "buy 9 knight"]]')
