"""Roundabout ways to a secret or to a power."""

from dataclasses import replace

from app.server.limits import rates
from tests.support.moderating import attend, moderate


def pasted_game(new_table, moderator_plays):
    """Its last seat is played by a forum member who has no account."""
    table = new_table(players=2 - moderator_plays, start=False, seats=3)
    if moderator_plays:
        table.moderator.post(f"{table.path}/seats")
    table.moderator.put(f"{table.path}/forum", kind="smf")
    table.moderator.post(f"{table.path}/forum/members", name="Zé")
    return table


def test_a_moderator_who_plays_relays_no_secrets(new_table):
    table = pasted_game(new_table, moderator_plays=True)
    moderator, forum = table.moderator, f"{table.path}/forum"
    moderator.get(f"{forum}/members/2/secrets", expect=403)
    moderator.page(f"{forum}/members/2/secrets", expect=403)
    posts = [{"seat": 2, "text": "status"}]
    [answer] = moderator.post(f"{forum}/confirm", phase=1, serial=0, posts=posts).json()
    assert answer["text"] == ""


def test_a_moderator_who_has_relayed_secrets_cannot_play(new_table):
    table = pasted_game(new_table, moderator_plays=False)
    assert "objective" in table.moderator.get(f"{table.path}/forum/members/2/secrets").text
    table.moderator.get(f"{table.path}/moderation/secrets", expect=403)
    attend(table, table.players[0], "resign")
    attend(table, table.moderator, "take_seat", expect=409, seat="Ana")
    moderate(table, "replace", expect=409, seat="Ana", name="Mod")


def test_nobody_is_invited_into_a_practice_game(person):
    ana = person("Ana")
    path = f"/games/{ana.post('/practice').json()['id']}"
    ana.post(f"{path}/attendance", expect=404, action="invite", name=person("Bruno").name)
    ana.page(f"{path}/players", expect=404)


def test_deck_routes_in_the_game_that_has_them(site, new_table, person, monkeypatch):
    table, outsider = new_table("fellowship", 1, start=False), person("Outsider")
    for who in (outsider, table.moderator):
        who.post(f"{table.path}/deck", expect=403, text="x", check_only=True)
    for who in (outsider, table.players[0]):
        who.put(f"{table.path}/cards", expect=403)
    site.config.rate_limits = True
    monkeypatch.setattr(rates, "UPLOADS", replace(rates.UPLOADS, most=0))
    table.players[0].post(f"{table.path}/deck", expect=429, text="x", check_only=True)
    table.moderator.put(f"{table.path}/cards", expect=429)


def test_a_form_without_its_action_is_refused_and_pauses_nothing(war):
    war.moderator.submit(f"{war.path}/seating", expect=422)
    assert war.read()["status"] == "running"
