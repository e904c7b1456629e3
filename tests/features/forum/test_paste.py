"""Forums without an API. The pages imitate each forum's default theme."""

from pathlib import Path

import pytest

from app.features.forum.incoming.page_parser import posts_in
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


@pytest.mark.parametrize("profile", ["Zed\n\n*", "Zed\n\n", "Zed\nGlobal Moderator\n\n*****"])
def test_a_stranger_in_text_from_smf_is_named(pasted, profile):
    text = (PAGES / "smf.txt").read_text().replace("Zed\n\n*", profile)
    assert preview(pasted, text)["ignored"] == ["Zed"]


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
    assert "forum-paste.js" not in moderator.page(bridge.path), "its form comes with the start"
    moderator.submit(f"{bridge.path}/members", name="[b]Zé")
    assert "forum-paste.js" in moderator.page(bridge.path)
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


def ticked(bridge, text, **more):
    found = preview(bridge, text, **more)["posts"]
    return [(post["seat"], post["read"]) for post in found if not post["doubt"]]


def phpbb_post(author, text, number=1):
    byline = f'<p class="author">by <a class="username">{author}</a></p>'
    return f'<div class="postbody" id="pr{number}">{byline}<div class="content">{text}</div></div>'


def mybb_post(text):
    author = '<div class="author_information"><span class="largetext">Bruno</span></div>'
    return f'<div id="post_7">{author}<div class="post_body">{text}</div></div>'


ATTACK = "Orders:\nattack 2 Colombia > Brasil"
BYLINES = [
    "Postby",
    "Unread postby",
    "Mensagempor",
    "Mensagem não lida por",
    "Messaggio da leggereda",
]


@pytest.mark.parametrize("by", BYLINES)
def test_a_spectators_post_after_a_players_is_the_spectators(pasted, by):
    found = preview(pasted, f"Bruno\n{by} Bruno » Mon\nGood luck.\nZed\n{by} Zed » Mon\n{ATTACK}")
    assert (found["posts"], found["ignored"]) == ([], ["Zed"])
    assert ticked(pasted, f"{by} Zed » Mon\nHi\n{by} Bruno » Mon\n{ATTACK}") == [(1, BRUNO[:1])]


@pytest.mark.parametrize(
    "text",
    [
        f"Beitragvon Bruno » Mo 1. Mär 2027, 13:05\n{ATTACK}",
        f"Bruno\nGood luck.\nZed\n{ATTACK}",
        f"Bruno:\nGood luck.\nZed:\n{ATTACK}",
        f"Zed\nPosts: 3\nPost by Zed » Mon\nLook:\nPost by Bruno » Mon\n{ATTACK}",
        f"Greetings to\nBruno\nReply\nZed\nMember\nPosts: 3\n{ATTACK}",
        f"Post by Brunø » Mon\n{ATTACK}",
    ],
)
def test_text_of_an_uncertain_author_comes_unticked(pasted, text):
    [post] = preview(pasted, text)["posts"]
    assert "not certain who wrote" in post["doubt"]


def test_only_the_newest_message_of_a_history_counts(pasted):
    new, old = "attack 2 Colombia > Brasil", "attack 1 Colombia > Brasil"
    history = phpbb_post("Bruno", new, 9) + phpbb_post("Mod", "Sure?", 8)
    history += phpbb_post("Bruno", old, 7)
    saved = f'{phpbb_post("Bruno", new, 9)}<div id="topicreview">{history}</div>'
    copied = (
        f"Sent: Tue\nFrom: Bruno\nTo: Mod\n{new}\nMessage history:\nRe: War\nQuote Bruno\n"
        f"Sent: Tue\nby Bruno\n{new}\nRe: War\nSent: Mon\nby Mod\nSure?\nWar\nSent: Sun\n"
        f"by Bruno\n{old}\nBack to top"
    )
    for page in (saved, copied):
        first, last = preview(pasted, page, private=True)["posts"]
        assert "newer message" in first["doubt"]
        assert (last["read"], last["doubt"]) == (BRUNO[:1], None)


@pytest.mark.parametrize("heading", ["Quote:", "Quote", "Citação:", "Citar"])
def test_an_unnamed_quote_is_flagged_and_a_quote_button_is_not(pasted, heading):
    profile = "Bruno Offline\nPosts: 3"
    [post] = preview(pasted, f"{profile}\n{heading}\n{ATTACK}")["posts"]
    assert "quotes another" in post["doubt"]
    assert ticked(pasted, f"{profile}\n{ATTACK}\nFind\n{heading}") == [(1, BRUNO[:1])]


def test_a_code_boxs_caption_is_skipped(pasted):
    code = "<code>attack 2 Colombia &gt; Brasil</code>"
    phpbb = f'<div class="codebox"><p>Code: <a>Select all</a></p><pre>{code}</pre></div>'
    mybb = f'<div class="codeblock"><div class="title">Code:</div><div>{code}</div></div>'
    for page in (
        phpbb_post("Bruno", f"Orders:{phpbb}ready"),
        mybb_post(f"Orders:{mybb}ready"),
        "Bruno:\nOrders:\nCODE: SELECT ALL\nattack 2 Colombia > Brasil\nready",
    ):
        [post] = preview(pasted, page)["posts"]
        assert (post["read"], post["not_understood"], post["doubt"]) == (BRUNO, [], None)


def test_each_part_of_a_merged_post_is_a_post(pasted):
    parts = ["Good luck.", "Orders:", "buy bunker", "Orders: attack 2 Colombia > Brasil", "ready"]
    found = preview(pasted, mybb_post('<hr class="mycode_hr" />'.join(parts)))
    assert [post["read"] for post in found["posts"]] == [["buy Bunker"], BRUNO[:1], ["ready"]]
    confirm(pasted, found)
    assert pasted.orders("Bruno") == ["attack colombia brasil 2"] and pasted.seat("Bruno").ready


def test_no_post_is_dropped_unseen(pasted):
    texts = [("Bruno", "Good luck."), ("Zed", ATTACK), ("", ATTACK)]
    texts += [("Bruno", "I attack Brazil from Colombia with 2")]
    page = "".join(phpbb_post(author, text) for author, text in texts)
    found = preview(pasted, page)
    assert [each["author"] for each in found["skipped"]] == ["Bruno", "Zed", ""]
    assert "not headed as orders" in found["posts"][0]["doubt"]
    shown = pasted.table.moderator.submit(f"{pasted.path}/paste", text=page)
    assert "Good luck." in shown and "Unknown author" in shown


def test_a_forum_name_that_equals_a_players_is_matched(pasted):
    found = preview(pasted, "Post by carla » Mon\nready")
    confirm(pasted, found, expect=422, posts=[{**found["posts"][0], "author": "Zed"}])
    confirm(pasted, found)
    assert pasted.seat("Carla").ready
    assert [each["name"] for each in pasted.state()["members"]][2] == "Carla"
    assert preview(pasted, "Post by Ana » Mon\nready")["ignored"] == ["Ana"], "she has another"


def test_markup_of_an_unknown_theme_gives_way_to_its_text(pasted):
    fields = {"html": '<div class="postbody"></div>', "copied": f"Post by Bruno » Mon\n{ATTACK}"}
    assert BRUNO[0] in pasted.table.moderator.submit(f"{pasted.path}/paste", **fields)


def test_two_of_mybbs_private_messages_are_told_apart_by_their_dates():
    def message(date):
        page = mybb_post("ready").replace("post_7", "post_0")
        return posts_in(f'<span class="post_date">{date}</span>{page}', [])[0]

    assert [(each.id, each.date) for each in map(message, ["May 1", "May 3"])] == [
        ("", "May 1"),
        ("", "May 3"),
    ]


def test_copied_text_gives_the_same_orders_as_markup_in_any_wording(pasted):
    attack = "I attack Brazil from Colombia with 2"
    for text, private in [
        (f"Orders:\n{attack}", False),
        (f"Orders: {attack}", False),
        (f"Orders:\n{attack}\nColombia > Peru 1", False),
        (f"Orders:\nI'll buy a bunker\n\n{attack}", False),
        (attack, True),
    ]:
        exact = ticked(pasted, phpbb_post("Bruno", text.replace("\n", "<br>")), private=private)
        assert BRUNO[0] in exact[0][1], text
        assert ticked(pasted, f"Post by Bruno » Mon\n{text}\nTop", private=private) == exact, text
