"""Forums without an API. The pages imitate each forum's default theme."""

from pathlib import Path

import pytest

from app.server.play.clock import sweep
from tests.features.forum.bridge import Bridge

PAGES = Path(__file__).parent / "pages"
ANA = ["attack 1 Brazil → Colombia"]
BRUNO = ["attack 2 Colombia → Brazil", "ready"]


@pytest.fixture
def pasted(war):
    bridge = Bridge(war, None)
    war.moderator.put(bridge.path, kind="phpbb")
    for player, name in zip(war.players, ["ana  lucia", "Bruno"], strict=False):
        player.post(f"{bridge.path}/me", name=name)
    return bridge


def preview(bridge, text, **more):
    return bridge.table.moderator.post(f"{bridge.path}/paste", text=text, **more).json()


def confirm(bridge, found, expect=None, **more):
    return bridge.table.moderator.post(f"{bridge.path}/confirm", expect, **{**found, **more}).json()


def test_each_kind_of_page_gives_the_same_orders(pasted):
    for page in sorted(PAGES.iterdir()):
        found = preview(pasted, page.read_text(), private=page.stem == "messages")
        read = [(post["seat"], post["read"], post["doubt"]) for post in found["posts"]]
        assert read == [(0, ANA, None), (1, BRUNO, None)], page.name
        assert "Atlantis" in found["posts"][0]["not_understood"][0]
        assert len(found["ignored"]) == 1, page.name
    assert pasted.seat("Ana").orders is None, "a preview changes nothing"


@pytest.mark.both_databases
def test_confirming_saves_once_and_tells_only_the_player_what_was_refused(pasted):
    page, (ana, bruno, _) = (PAGES / "smf.html").read_text(), pasted.table.players
    found = preview(pasted, page)
    assert [answer["text"] for answer in confirm(pasted, found)] == ["", ""]
    assert pasted.orders("Ana") == ["attack brasil colombia 1"] and pasted.seat("Bruno").ready
    assert "Atlantis" in ana.page(pasted.table.path)
    assert "Atlantis" not in bruno.page(pasted.table.path) + pasted.log()
    confirm(pasted, found, expect=409)
    assert all("before" in post["doubt"] for post in preview(pasted, page)["posts"])


def test_copied_text_with_a_quote_is_flagged(pasted):
    text = "Post by Bruno » Mon\nZed wrote: ↑Mon\nOrders:\ndeploy Mexico\nNo, thanks."
    [post] = preview(pasted, text)["posts"]
    assert "quotes another" in post["doubt"]
    assert preview(pasted, "Bruno:\n[quote=Zed]Orders:\ndeploy Mexico[/quote]")["posts"] == []


def test_the_phase_waits_for_the_moderators_last_paste(pasted, clock):
    pasted.table.time_out()
    clock.advance(hours=11)
    sweep(pasted.table.site)
    assert "waiting for the forum" in pasted.table.moderator.page(pasted.table.path)
    confirm(pasted, preview(pasted, "Bruno: Orders: attack 2 Colombia > Brasil"))
    sweep(pasted.table.site)
    assert pasted.phase() == "day"
    late = preview(pasted, "Bruno: ready")
    confirm(pasted, preview(pasted, ""), last=True)
    sweep(pasted.table.site)
    assert pasted.phase() == "night"
    assert "Bruno sends 2" in pasted.table.moderator.get(f"{pasted.table.path}/events").text
    assert "Too late" in confirm(pasted, late, expect=409)["detail"]
    pasted.table.time_out()
    clock.advance(hours=12)
    sweep(pasted.table.site)
    assert pasted.phase() == "day"


def test_the_moderator_relays_secrets_only_for_a_seat_without_an_account(new_table):
    bridge = Bridge(new_table(players=2, start=False, seats=3), None)
    moderator, ana = bridge.table.moderator, bridge.table.players[0]
    moderator.put(bridge.path, kind="smf")
    ana.post(f"{bridge.path}/me", name="Ana")
    moderator.submit(f"{bridge.path}/members", name="[b]Zé")
    told = moderator.get(f"{bridge.path}/members/2/secrets").json()
    assert told["to"] == "[b]Zé" and "Your objective" in told["text"]
    assert "Your objective" in moderator.page(f"{bridge.path}/members/2/secrets")
    ana.get(f"{bridge.path}/members/2/secrets", expect=403)
    moderator.get(f"{bridge.path}/members/0/secrets", expect=403)
    found = preview(bridge, "")
    confirm(bridge, found, expect=422, posts=[{"seat": 1, "text": "ready"}])
    [answer] = confirm(bridge, found, posts=[{"seat": 2, "text": "ready"}])
    assert "You are ready" in answer["text"]


def test_a_saved_page_in_another_encoding_and_a_paste_past_the_limit(pasted):
    moderator, path = pasted.table.moderator, f"{pasted.path}/paste"
    saved = (PAGES / "mybb.html").read_text().replace("\n", "\r\n").encode("cp1252")
    assert "attack 1 Brazil" in moderator.submit(path, files={"file": ("page.html", saved)})
    assert "the limit is" in moderator.post(path, expect=413, text="x" * 1_000_001).text
