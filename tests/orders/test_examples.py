"""Every example that a player is shown is read as the order that it stands for."""

import html
import json
import re

import pytest
from bs4 import BeautifulSoup

from app.games import bind, catalogue
from app.i18n import LANGUAGES
from app.orders import read_text
from app.referee.examples import all_examples, examples_of, load_examples


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("key", catalogue())
def test_the_rules_page_shows_examples_that_are_read(client, key, language):
    rules, examples = bind(key), load_examples(key)
    client.cookies.clear()
    page = client.get(f"/rules/{key}", headers={"Accept-Language": language.replace("_", "-")}).text
    lists = re.findall('<ul class="examples".*?</ul>', page, re.DOTALL)
    shown = [html.unescape(each) for each in re.findall("<li>(.*?)</li>", "".join(lists))]
    assert shown == all_examples(rules, language)
    read = [[e.action for e in read_text(rules, text, examples.lexicon(rules))] for text in shown]
    assert read == [[action] for group in examples.groups.values() for action in group]


@pytest.mark.parametrize("key", catalogue())
def test_examples_are_translated(key):
    english, *others = (all_examples(bind(key), language) for language in LANGUAGES)
    for translated in others:
        assert len(set(english) & set(translated)) <= len(english) // 10


def test_fellowship_shows_every_order():
    shown = {type(each) for group in load_examples("fellowship").groups.values() for each in group}
    missing = set(bind("fellowship").actions) - shown
    assert [kind.model_fields["verb"].default for kind in missing] == ["deck"]


def test_a_house_deck_gets_no_example_that_it_cannot_read():
    standard = bind("forum-war")
    cards = [card.model_dump() for card in standard.settings.combat_cards if card.id != "trenches"]
    shown = examples_of(bind("forum-war", {"combat_cards": cards}), "en")
    assert "trenches" in " ".join(all_examples(standard, "en")).lower()
    assert "trenches" not in str(shown).lower()
    assert shown["setup"] == examples_of(standard, "en")["setup"]


@pytest.mark.parametrize("key", catalogue())
def test_the_examples_in_the_box_are_legal_as_they_stand(new_table, key):
    table = new_table(key)
    tried = 0
    for _ in range(3):
        for player, language in zip(table.players * 2, LANGUAGES, strict=False):
            asked = {"Accept-Language": language.replace("_", "-")}
            page = player.browse("GET", table.path, 200, headers=asked).text
            data = json.loads(re.search('id="game-data">(.*?)</script>', page)[1])
            for pad in data["pads"]:
                verbs, path = [], f"{table.path}/examples/{pad['mode']}"
                listed = BeautifulSoup(player.browse("GET", path, 200, headers=asked).text, "lxml")
                examples = [each.text for each in listed.select(".examples li")]
                assert (pad["examples"], pad["more_examples"]) == (examples[:1], len(examples) > 1)
                for text in examples:
                    read = player.post(
                        f"{table.path}/reading", text=text, mode=pad["mode"], add=True
                    ).json()
                    assert [each["status"] for each in read["clauses"]] == ["order"], read
                    verbs.append(read["clauses"][0]["order"]["verb"])
                offered = sorted(offer["verb"] for offer in pad["offers"])
                if (key, pad["mode"]) == ("fellowship", "live"):  # Only those of the step.
                    assert set(verbs) < set(offered)
                else:
                    assert sorted(verbs) == offered
                tried += len(verbs)
        table.time_out()
    assert tried >= 3
