import gzip
import re
from html import unescape

from app.features.lobby import game_lists
from app.games import catalogue
from tests.support.people import NAMES


def pictures(page):
    return [unescape(each) for each in re.findall('loading="lazy" [^>]*src="(.+?)"', page)]


def test_home_has_pages_and_begins_with_the_games_that_wait(new_table, person, monkeypatch):
    monkeypatch.setattr(game_lists, "HOME_SIZE", 2)
    ana = person(NAMES[0])
    done, first, second, unstarted = (new_table(start=number < 3) for number in range(4))
    done.order(ana, "", ready=True)

    def listed(page):
        return re.findall(r'class="card pictured( urgent)?">\s*<a href="(.+?)"', page)

    page = ana.page("/")
    assert sorted(listed(page)) == [(" urgent", first.path), (" urgent", second.path)]
    page = ana.page(re.search(r'href="(/\?skip=\d+)"', page)[1])
    assert listed(page) == [("", done.path), ("", unstarted.path)]
    assert "More of your games" not in page


def test_a_thumbnail_shows_the_owners_and_nothing_of_its_viewer(war, person):
    ana = war.players[0]
    war.order(ana, "attack 3 brasil > colombia")
    address = pictures(ana.page("/"))[0]
    picture = ana.page(address)
    assert picture == person().page(address)
    assert picture.count('fill="url(#land-blue)') == 2
    assert "<text" not in picture
    war.time_out()
    assert pictures(ana.page("/"))[0] != address


def test_each_variant_has_a_light_picture(person):
    visitor = person()
    found = pictures(visitor.page("/"))
    assert len(found) == len(catalogue())
    sizes = [len(gzip.compress(visitor.page(each).encode())) for each in found]
    assert min(sizes) > 1000 and sum(sizes) < 60_000, sizes
