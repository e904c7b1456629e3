import pytest

from app.games import catalogue


@pytest.mark.parametrize(
    "text",
    [
        "atacar 4 Brasil para Colômbia; comprar trincheiras",
        "ataca 4 ejércitos de Brasil a Colombia; comprar trincheras",
        "attacca 4 Brasile in Colombia; compra trincee",
    ],
)
def test_orders_are_read_in_any_language_whatever_the_players_own(war, text):
    assert war.order(war.players[0], text)["text"] == "attack 4 brasil > colombia\nbuy trenches"


def test_a_player_picks_a_language_for_pages_orders_and_errors(war):
    ana = war.players[0]
    ana.submit("/language", language="pt_BR", next="/")
    assert 'lang="pt-BR"' in ana.page(war.path)
    assert war.order(ana, "buy trenches")["text"] == "comprar trincheiras"
    [error] = war.order(ana, "attack 6 brasil > colombia", expect=422)["errors"]
    assert "exércitos" in error["reason"]
    assert "atacar " in ana.page("/rules/forum-war")


@pytest.mark.parametrize(
    ("language", "month", "land"),
    [
        ("pt_BR", "2 de mar.", "Groenlândia"),
        ("es", "2 mar", "Groenlandia"),
        ("it", "2 mar", "Groenlandia"),
    ],
)
def test_a_games_posts_and_map_are_in_its_own_language(new_table, language, month, land):
    table = new_table(language=language)
    post = table.moderator.get(f"{table.path}/export", format="text").text
    assert month in post
    assert "Standings" not in post
    assert land in table.moderator.get(f"{table.path}/map.svg").text


@pytest.mark.parametrize("language", ["pt-BR,en;q=0.5", "de, es-MX;q=0.9", "it"])
def test_every_rules_page_renders_in_the_browsers_language(client, language):
    for key in catalogue():
        page = client.get(f"/rules/{key}", headers={"Accept-Language": language}).text
        assert 'class="ruling"' in page
        assert "Our ruling" not in page
