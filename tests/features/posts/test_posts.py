import hashlib
import io
import re
from xml.etree import ElementTree

from PIL import Image

from app.referee.inputs import End
from app.server.play.loaded_game import lock_game
from app.server.play.steps import play
from tests.support.browsers import PHONE, assert_usable


def export(table, **query):
    return table.moderator.get(f"{table.path}/export", **{"format": "text", **query}).text


def test_the_opening_post_has_rules_prices_seats_and_commitments(new_table):
    table = new_table(day="36h", combat="pairs")
    text, game = export(table), table.read()
    for wanted in ("/rules", "36h", "Trenches", "Bruno", game["commitment"], "Salt: "):
        assert wanted in text
    assert game["phase"]["commitment"] in text


def test_the_dawn_post_has_battles_dice_standings_deadline_and_a_key_that_checks(war):
    war.order(war.players[0], "attack 4 brasil > colombia")
    war.time_out()
    promised = war.read()["phase"]["commitment"]
    war.time_out()
    text = export(war)
    assert re.search(r"Battle 1: .*🎲 Ana \d \d \d · Bruno \d \d", text)
    assert "Deadline: Sat, Mar 6, 12:00 UTC" in text
    assert re.search(r"^Carla +1 +5", text, re.MULTILINE)
    key = re.search(r"Key of phase \d+: (\w+)", text)[1]
    assert hashlib.sha256(bytes.fromhex(key)).hexdigest() == promised


def test_the_ending_names_the_winner_and_opens_the_secret(war, site):
    with lock_game(site, war.id) as game:
        play(game, End([1]))
    text = export(war)
    assert "Bruno wins the game." in text
    secret = re.search(r"The game's secret: (\w+)", text)[1]
    assert hashlib.sha256(bytes.fromhex(secret)).hexdigest() == war.read()["commitment"]


def test_a_phases_map_never_changes_and_todays_does(war, person):
    def svg(**query):
        return person().get(f"{war.path}/map.svg", **query)

    first, today = svg(phase=2), svg().text
    war.time_out()
    assert svg(phase=2).text == first.text
    assert "immutable" in first.headers["cache-control"]
    assert svg().text != today
    svg(phase=4, expect=404)


def test_a_private_games_map_is_at_an_unguessable_address(new_table, person, client):
    table = new_table(public=False)
    address = re.search(r"\[img\]http://testserver(.*?)\[", export(table, format="bbcode"))[1]
    client.cookies.clear()
    picture = client.get(address)
    assert Image.open(io.BytesIO(picture.content)).width == 1600
    assert len(picture.content) < 256 * 1024
    assert client.head(address).headers["content-type"] == "image/png"
    assert client.get(address[:-1]).status_code == 404
    person().get(table.path, 404, key=address.rpartition("=")[2])


def test_only_the_moderator_sets_the_header_and_footer(war):
    war.players[0].put(f"{war.path}/letterhead", 403, header="Mine")
    war.moderator.submit(f"{war.path}/post", header="Hear ye", footer="[b]The end")
    text = export(war, format="phpbb")
    assert text.split("\n\n")[1] == "Hear ye"
    assert text.endswith("[\u200bb]The end")
    page = war.moderator.submit(f"{war.path}/post", expect=422, header="x" * 1001)
    assert "x" * 1001 in page


def test_parts_of_a_long_post_can_be_fetched_one_by_one(new_table):
    table = new_table()
    whole = table.moderator.get(f"{table.path}/export", format="discord")
    count = int(whole.headers["x-parts"])
    split = [export(table, format="discord", part=n + 1) for n in range(count)]
    assert count > 1
    assert max(map(len, split)) <= 2000
    assert "\n\n".join(split) == whole.text


def test_the_feed_is_atom_with_the_newest_post_first(war, person):
    war.time_out()
    feed = ElementTree.fromstring(person().get(f"{war.path}/feed.atom").content)
    atom = "{http://www.w3.org/2005/Atom}"
    entries = feed.findall(f"{atom}entry")
    assert entries[0].findtext(f"{atom}title") == "The War · Night 1"
    for each in (feed, *entries):
        assert all(each.findtext(atom + tag) for tag in ("id", "title", "updated"))


def test_one_button_copies_the_post(war, open_page):
    page = open_page(f"{war.path}/post", width=PHONE, permissions=["clipboard-read"])
    page.get_by_role("button", name="Copy").click()
    page.get_by_role("button", name="Copied").wait_for()
    assert page.evaluate("navigator.clipboard.readText()") == export(war, format="bbcode")
    assert_usable(page)
