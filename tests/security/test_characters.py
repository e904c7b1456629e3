"""What is not text is refused wherever it stands, and no request's error pauses a game."""

import json

import pytest

from app.features.moderation.moderator_actions.clock import Extend
from tests.support.moderating import moderate


@pytest.mark.parametrize("bad", ["\ud800", "1h\udfff", "\0"])
@pytest.mark.parametrize("encoding", ["ascii", "utf-8", "utf-16"])
def test_in_json(war, client, bad, encoding):
    for path, body, field in [
        (f"{war.path}/moderation", {"action": "extend", "by": bad}, "by"),
        ("/games", {"game": "forum-war", "title": "A", "settings": {"day": bad}}, "settings.day"),
        ("/games", {"game": "forum-war", "title": "A", "settings": {bad: 1}}, "settings"),
        (f"{war.path}/reading", {"text": [[bad]]}, "text"),
    ]:
        content = json.dumps(body, ensure_ascii=encoding == "ascii")
        answer = client.post(
            f"/api/v1{path}",
            content=content.encode(encoding, "surrogatepass"),
            headers={**war.moderator.headers, "Content-Type": "application/json"},
        )
        assert answer.status_code == 422
        assert answer.json()["detail"] == f"{field}: it holds a character that is not text."
    assert war.read()["status"] == "running"


def test_in_forms_and_queries(war):
    assert "not text" in war.players[0].submit(f"{war.path}/orders/sealed", 422, text="a\0")
    assert "not text" in war.players[0].get(war.path, invite="\0", expect=422).text
    assert "not text" in war.players[0].page("/games?status=%00", 422)


def test_pairs_of_surrogates_and_escaped_backslashes_are_text(war, client):
    body = json.dumps({"game": "forum-war", "title": "🎲 \\ud800 \\u0000"})
    headers = {**war.moderator.headers, "Content-Type": "application/json"}
    assert client.post("/api/v1/games", content=body, headers=headers).status_code == 201


def test_an_error_in_a_moderators_request_pauses_nothing(war, monkeypatch):
    monkeypatch.setattr(Extend, "apply", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        moderate(war, "extend", by="1h")
    assert war.read()["status"] == "running"
