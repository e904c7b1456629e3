import tomllib

from app.engine import REFEREE, Effects
from app.games import bind
from app.referee.case_file import case_text, load_case
from tests.games.fellowship.samples import DATABASE


def test_a_case_holds_only_the_database_cards_that_it_mentions():
    game = bind("fellowship", {"cards": DATABASE, "hero_company": "Frodo"})
    view = game.view(game.setup(3, Effects.for_window(b"", "", 0)), REFEREE)
    text = case_text(game, view, ["Ana", "Bia", "Caio"])
    assert load_case(text)
    cards = tomllib.loads(text)["settings"]["cards"]
    names = {each["name"] for each in cards}
    assert "Frodo" in names and "Gandalf" not in names
    assert "Gandalf" in {each.name for each in game.settings.cards}
    assert not any("text" in each for each in cards)
