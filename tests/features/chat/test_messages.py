import pytest

from app.referee.inputs import End
from app.server.auth.models import Account
from app.server.play import signals
from app.server.play.loaded_game import lock_game
from app.server.play.steps import play

AWKWARD = "Olá 🎲👩‍👩‍👧 <b>[url]x[/url]</b> @everyone =1+1 {0} %s\n  second line"


def say(table, who, thread, text, expect=201):
    return who.post(f"{table.path}/talk/{thread}", expect=expect, text=text).json()


def texts(table, who, thread):
    return [each["text"] for each in who.get(f"{table.path}/talk/{thread}").json()]


def unread(table, who):
    threads = who.get(f"{table.path}/talk").json()
    return {each["thread"]: each["unread"] for each in threads if each["unread"]}


def all_that_is_seen(table, who):
    threads = [each["thread"] for each in who.get(f"{table.path}/talk").json()]
    paths = [f"{table.path}{end}" for end in ("", "/talk", "/pulse", "/events")]
    return [who.get(p).text for p in (*paths, *(f"{table.path}/talk/{t}" for t in threads))]


@pytest.mark.both_databases
def test_threads_count_what_is_unread(war, person):
    ana, bruno, _ = war.players
    say(war, ana, "public", "one")
    say(war, war.moderator, "public", "two")
    say(war, ana, "BRUNO", "psst")
    assert unread(war, bruno) == {"public": 2, "0": 1}
    assert unread(war, ana) == {"public": 1}
    assert texts(war, person(), "public") == ["one", "two"]
    assert 'Talk <b class="count">3</b>' in bruno.page(war.path)
    bruno.post(f"{war.path}/talk/public/read", number=1)
    assert unread(war, bruno) == {"public": 1, "0": 1}
    assert "psst" in bruno.page(f"{war.path}/talk/0")
    assert "two" in bruno.page(f"{war.path}/talk")
    bruno.post(f"{war.path}/talk/public/read", number=0)
    assert unread(war, bruno) == {}
    assert [each["kind"] for each in bruno.get("/notices").json() if not each["read"]] == ["phase"]


def test_others_cannot_tell_that_a_private_message_exists_even_after_the_game(war, site, person):
    ana, _, carla = war.players
    others = (carla, war.moderator, person())
    before = [all_that_is_seen(war, who) for who in others]
    say(war, ana, "1", "a plot")
    assert [all_that_is_seen(war, who) for who in others] == before
    assert say(war, ana, "2", "hello")["number"] == say(war, ana, "public", "hi")["number"] == 1
    with lock_game(site, war.id) as game:
        play(game, End([0]))
    assert not any("a plot" in text for who in others for text in all_that_is_seen(war, who))
    war.moderator.get(f"{war.path}/talk/1", expect=404)
    assert texts(war, ana, "1") == ["a plot"]


def test_the_alliance_channel_reaches_those_allied_at_the_time(war):
    ana, bruno, carla = war.players
    say(war, ana, "allies", "anyone?", expect=404)
    war.order(ana, "ally Bruno")
    war.order(bruno, "ally Ana")
    war.time_out()
    say(war, ana, "allies", "against Carla")
    lands = {"brasil": "Ana", "colombia": "Bruno", "australia": "Carla"}
    war.arrange(
        territories={land: {"owner": owner, "armies": 1} for land, owner in lands.items()},
        seats={"Ana": {"allies": ["Carla"]}, "Carla": {"allies": ["Ana"]}},
    )
    say(war, ana, "allies", "against Bruno")
    assert texts(war, ana, "allies") == ["against Carla", "against Bruno"]
    assert texts(war, bruno, "allies") == ["against Carla"]
    assert texts(war, carla, "allies") == ["against Bruno"]
    assert "no allies" in say(war, bruno, "allies", "hey", expect=403)["detail"]


def test_a_replacement_starts_with_the_public_thread_only(war, site, person):
    (ana, bruno, _), davi = war.players, person("Davi")
    say(war, ana, "1", "for Bruno")
    say(war, ana, "public", "for all")
    with lock_game(site, war.id) as game:
        game.seats[1].account_id = davi.id
    say(war, ana, "1", "for Davi")
    assert (texts(war, davi, "0"), texts(war, davi, "public")) == (["for Davi"], ["for all"])
    bruno.get(f"{war.path}/talk/0", expect=404)


def test_the_setting_limits_talk(new_table, person):
    public, silent = new_table("dogs-of-war", talk="public"), new_table(talk="none")
    ana = public.players[0]
    say(public, ana, "public", "hello")
    assert "only public" in say(public, ana, "1", "psst", expect=403)["detail"]
    say(public, person("Stranger"), "public", "hello", expect=403)
    say(public, person(), "public", "hello", expect=401)
    say(silent, ana, "public", "hello", expect=403)
    assert "/talk" not in ana.page(silent.path)


def test_a_private_game_hides_its_thread(new_table, person):
    table = new_table(public=False, start=False)
    assert say(table, table.players[0], "public", "Who is in?")["seat"] is None
    person("Stranger").get(f"{table.path}/talk/public", expect=404)


@pytest.mark.both_databases
def test_text_is_stored_whole_and_bad_text_stays_in_the_box(war):
    ana, path = war.players[0], f"{war.path}/talk/public"
    page = ana.submit(path, text=AWKWARD.replace("\n", "\r\n"))
    assert "&lt;b&gt;[url]x" in page
    assert texts(war, ana, "public") == [AWKWARD]
    page = ana.submit(path, expect=422, text="é" * 4001)
    assert "the limit is 4000 characters" in page
    assert "é" * 4001 + "</textarea>" in page
    for bad in ("", " \n", "a\0b", "\u202eabc"):
        say(war, ana, "public", bad, expect=422)
    for thread in ("0", "99", "%00", "9" * 30):
        say(war, ana, thread, "hello", expect=404)
    say(war, ana, "public", "é" * 4000)


def test_a_form_sent_twice_counts_once_and_a_flood_is_refused(war, site, clock):
    ana = war.players[0]
    for _ in range(2):
        ana.submit(f"{war.path}/talk/1", text="yes")
    clock.advance(minutes=1)
    say(war, ana, "1", "yes")
    assert texts(war, ana, "1") == ["yes", "yes"]
    site.config.rate_limits = True
    for count in range(19):
        say(war, ana, "1", str(count))
    say(war, ana, "public", "more", expect=429)


def test_a_long_thread_comes_in_pages(war, monkeypatch):
    monkeypatch.setattr("app.features.chat.pages.PAGE_SIZE", 2)
    ana, path = war.players[0], f"{war.path}/talk/public"
    for word in ("alpha", "beta", "gamma"):
        say(war, ana, "public", word)
    latest, older = ana.page(path), ana.page(f"{path}?until=1")
    assert "alpha" not in latest and "?until=1" in latest
    assert "alpha" in older and "gamma" not in older
    assert [each["text"] for each in ana.get(path, after=2).json()] == ["gamma"]


def test_a_moderator_hides_a_public_message_in_the_open(war):
    ana, bruno, _ = war.players
    say(war, ana, "public", "an insult")
    mark = bruno.get(f"{war.path}/pulse").json()
    bruno.submit(f"{war.path}/talk/public/hide", expect=403, message="1")
    war.moderator.submit(f"{war.path}/talk/public/hide", message="1", reason="Be kind")
    assert texts(war, ana, "public") == [None]
    assert bruno.get(f"{war.path}/pulse").json() != mark
    assert "insult" not in bruno.page(f"{war.path}/talk") + bruno.page("/notices")
    assert "A message by Ana was hidden. <q>Be kind</q>" in bruno.page(war.path)
    war.moderator.post(f"{war.path}/moderation", expect=409, action="hide", message=1)
    war.moderator.post(f"{war.path}/moderation", expect=404, action="hide", message=2)


def test_a_deleted_account_leaves_its_words_but_not_its_name_or_its_copies(war, site):
    ana, bruno, _ = war.players
    say(war, ana, "1", "farewell")
    with site.db.write() as session:
        for listener in site.wiring.listeners_of(signals.account_deleted):
            listener(session, session.get_one(Account, ana.id))
    [kept] = bruno.get(f"{war.path}/talk/0").json()
    assert (kept["author"], kept["text"]) == ("–", "farewell")
    assert texts(war, ana, "1") == []
