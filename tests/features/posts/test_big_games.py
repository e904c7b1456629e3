"""Posts, feeds and lists stay small, and a closed phase's post is built once."""

from app.features.posts import past_posts
from app.server.play.seats import create_game, read_settings


def test_a_long_battle_is_shortened_in_the_post_and_whole_in_the_api(new_table):
    table = new_table(players=2, combat="pairs")
    lands = {
        "brasil": {"owner": "Ana", "armies": 900},
        "colombia": {"owner": "Bruno", "armies": 900},
    }
    table.arrange(territories=lands)
    table.order(table.players[0], "attack 800 brasil > colombia")
    table.time_out()
    table.time_out()
    feed = table.moderator.get(f"{table.path}/feed.atom").text
    assert "more rolls are not shown" in feed and len(feed) < 50_000
    events = table.moderator.get(f"{table.path}/events").text
    assert events.count("]],[[") > 400


def test_the_longest_battle_that_an_edit_allows_keeps_every_page_small(new_table):
    table = new_table(players=2, combat="pairs")
    lands = {
        "brasil": {"owner": "Ana", "armies": 9999},
        "colombia": {"owner": "Bruno", "armies": 9900},
    }
    table.arrange(territories=lands)
    table.order(table.players[0], "attack 9998 brasil > colombia")
    table.time_out()
    table.time_out()
    for tab in ("", "/history", "/dice", "/dice/luck", "/post"):
        html = table.players[1].page(table.path + tab)
        assert len(html) < 300_000, tab
        assert tab not in ("", "/history") or "Rolls left out of the middle" in html


def test_a_closed_phases_post_is_built_once_until_what_it_shows_changes(war, monkeypatch):
    built, build = [], past_posts.phase_post
    monkeypatch.setattr(past_posts, "phase_post", lambda g, n: built.append(n) or build(g, n))
    war.time_out()
    war.time_out()
    for text in ("", "deploy brasil"):
        war.order(war.players[0], text)
        war.moderator.get(f"{war.path}/feed.atom")
    assert built.count(1) == 1
    war.moderator.put(f"{war.path}/letterhead", header="Hear ye", footer="")
    feed = war.moderator.get(f"{war.path}/feed.atom").text
    assert feed.count("Hear ye") == feed.count("<entry>") > 1


def test_the_dashboard_pages_many_games(site, person):
    mod = person("Mod")
    rules, options = read_settings("dogs-of-war", {"public": False})
    with site.db.write() as session:
        for _ in range(70):
            create_game(site, session, mod.id, "One of many", rules, options)
    for skip, count in {0: 30, 30: 30, 60: 10}.items():
        html = mod.page(f"/moderate?skip={skip}")
        assert html.count(">One of many</a>") == count
        assert (f"/moderate?skip={skip + count}" in html) == (skip + count < 70)
    assert len(mod.get("/moderation").json()) == 70
