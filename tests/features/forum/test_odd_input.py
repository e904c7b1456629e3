"""No forum route answers 500."""

import json

import pytest

from tests.features.forum.bridge import Bridge

ODD = ["\0", "\ud800", "\u200b", "é" * 3000, "http://[/t/a/1", "https://forum.test/t/a/٣"]


@pytest.mark.parametrize("linked_to", ["discourse", "phpbb"])
def test_odd_text_and_numbers_are_refused_or_taken(war, board, linked_to):
    bridge = Bridge(war, board)
    link = {"kind": linked_to, "address": board.address, "user": "Warbot", "key": board.key}
    link |= {"user": "", "key": ""} if linked_to == "phpbb" else {}
    war.moderator.put(bridge.path, **link)
    war.players[0].post(f"{bridge.path}/me", name="Ana")

    def call(method, path, body, who=war.moderator):
        headers = {**who.headers, "Content-Type": "application/json"}
        address = f"/api/v1{bridge.path}{path}"
        answer = who.client.request(method, address, content=json.dumps(body), headers=headers)
        assert answer.status_code < 500, (path, body)

    for serial, text in enumerate(ODD):
        call("POST", "/members", {"name": text, "seat": 2**70})
        call("POST", "/me", {"name": text}, war.players[1])
        call("POST", "/paste", {"text": f"From: {text}\nOrders: attack {text}"})
        posts = [{"seat": 0, "text": f"attack {text}"}]
        call("POST", "/confirm", {"phase": 2, "serial": serial, "posts": posts})
    for text in ODD:
        for field in ("address", "user", "key"):
            call("PUT", "", {**link, field: text})
            call("POST", "/test", {})
    call("DELETE", f"/members/{2**70}", {})
