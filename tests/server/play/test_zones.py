"""Time zones are read as people name them, and a stored one stays as it is."""

import pytest

from app.engine import Refused
from app.i18n import LANGUAGES
from app.server.play import GameRow
from app.server.play.zones import city_of, read_zone, zone_choices

NAMES = {
    "America/Sao_Paulo": "Brasília|BRT|horário de Brasília|hora de Brasilia|San Paolo|são paulo",
    "America/New_York": "EST|edt|Eastern Standard Time|Nova York|Nueva York|America/New York",
    "Europe/London": "Londres|Londra|BST|Reino Unido",
    "Europe/Rome": "Roma|Italy|Itália",
    "Etc/GMT+3": "GMT-3|UTC −03:00|utc-0300|-3|Etc/GMT+3",
    "Etc/GMT-3": "GMT+3|Etc/GMT-3",
    "Asia/Kolkata": "UTC+5:30",
    "UTC": "utc|GMT+0",
}


@pytest.mark.parametrize("zone", NAMES)
def test_names(zone):
    assert dict.fromkeys(NAMES[zone].split("|"), zone) == {
        name: read_zone(name) for name in NAMES[zone].split("|")
    }


@pytest.mark.parametrize("text", ["CST", "IST", "Estados Unidos"])
def test_a_name_of_several_zones_is_refused_with_them(text):
    with pytest.raises(Refused, match="several"):
        read_zone(text)


@pytest.mark.parametrize("text", ["", "Mars", "GMT-13", "GMT+2:10", "localtime", "../etc"])
def test_other_text_is_refused(text):
    with pytest.raises(Refused, match="not a known"):
        read_zone(text)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_choice_reads_as_itself(language):
    assert [zone for zone in zone_choices(language) if read_zone(zone) != zone] == []
    assert city_of("Etc/GMT+3", language) == "UTC-3"


def test_a_stored_game_keeps_its_zone(new_table, site):
    table = new_table(players=2, start=False, timezone="EST")
    assert table.read()["settings"]["timezone"] == "America/New_York"
    with site.db.write() as session:
        row = session.get(GameRow, table.id)
        row.options = {**row.options, "timezone": "EST"}
    mod = table.moderator
    assert "<option selected>EST<" in mod.page(f"{table.path}/setup")
    mod.submit(f"{table.path}/setup", title="T", timezone="EST", hour="21:00")
    mod.post(f"{table.path}/start")
    mod.post(f"{table.path}/moderation", action="set_clock", settings={"grace": "1h"})
    assert table.read()["settings"]["timezone"] == "EST"
    assert table.read()["phase"]["deadline"].endswith("T02:00:00Z")


def test_an_account_takes_the_same_names(person):
    assert 'content="America/Sao_Paulo"' in person("Ana").submit(
        "/account/timezone", timezone="BRT"
    )
