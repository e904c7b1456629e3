"""The order forms, as a browser without scripts sends them."""

import re

import pytest

from tests.support.ordering import saved_lines

ATTACK = {"order.verb": "attack", "order.source": "brasil", "order.target": "peru"}


def send(war, expect=200, mode="sealed", **fields):
    form = {"phase": war.read()["phase"]["id"], "revision": 0, "shown": "", **fields}
    return war.players[0].submit(f"{war.path}/orders/{mode}", expect=expect, **form)


def test_a_form_sent_twice_counts_once_and_a_stale_one_is_refused(war):
    for _ in range(2):
        send(war, **ATTACK, **{"order.armies": 1})
    assert "changed elsewhere" in send(war, 409, **ATTACK, **{"order.armies": 2})
    assert saved_lines(war, war.players[0]) == ["attack 1 brasil > peru"]


def test_a_stale_form_of_standing_orders_is_refused(war):
    send(war, mode="standing", text="if attacked use trenches")
    assert "changed elsewhere" in send(war, 409, "standing", text="if attacking use artillery")


def test_a_refused_form_comes_back_as_it_was_filled(war):
    page = send(war, 422, **ATTACK, **{"order.armies": 6})
    assert "Brazil can send 4 armies, not 6." in page
    form = re.search(r'data-verb="attack" open>.*?</details>', page, re.DOTALL)[0]
    assert '<option value="peru" selected>' in form
    assert 'value="6"' in form


@pytest.mark.parametrize("place", [0, 2, 99])
def test_raising_a_line_that_cannot_rise_changes_nothing(war, place):
    lines = ["buy trenches", "deploy brasil"]
    send(war, shown="\n".join(lines), **{"raise": place})
    assert saved_lines(war, war.players[0]) == lines


def test_the_page_holds_no_secret_of_another_player(war, person):
    ana, bruno, _ = war.players

    def pages():
        return [who.page(war.path) for who in (bruno, war.moderator, person())]

    before = pages()
    war.order(ana, "attack 3 brasil > colombia\nally Carla")
    ana.put(f"{war.path}/standing", text="if attacking use artillery")
    assert pages() == before
