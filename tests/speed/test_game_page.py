"""The game page does each piece of work once, and leaves out what it does not show."""

import gzip
from collections import Counter

import pytest
from jinja2 import DictLoader
from markupsafe import Markup

from app.features.game_page import examples
from app.games import catalogue
from app.i18n import translations
from app.server.play.loaded_game import lock_game, read_game
from app.server.web.template_engine import Templates
from tests.support.bot_games import play_phases, seat_any


@pytest.fixture
def calls(monkeypatch):
    """`calls(owner, name)` starts to count a function's calls, under its name."""
    counts = Counter()

    def count(owner, name):
        real = getattr(owner, name)

        def counted(*args, **options):
            counts[name] += 1
            return real(*args, **options)

        monkeypatch.setattr(owner, name, counted)
        return counts

    return count


@pytest.mark.parametrize("key", ["forum-war", "fellowship"])
def test_a_long_absence_loads_each_phase_once(new_table, statements, calls, key):
    table, kind = seat_any(new_table, catalogue()[key]), catalogue()[key]
    play_phases(table, 10, "caretaker")
    table.players[0].page("/rules")  # This logs in.
    calls(kind, "load")
    counts = calls(kind, "result")
    # The reports take up to four runs of phases, and the news one. Each run has two statements.
    assert len(statements(lambda: table.players[0].page(table.path))) <= 8 + 2 * 5
    # The present state, 11 checkpoints, and the four that neighbouring runs share.
    assert 10 <= counts["load"] <= 16 and counts["result"] == 0


def test_only_the_placeholders_are_read_back(war, calls):
    examples.worded.cache_clear()
    counts = calls(examples, "sentence")
    page = war.players[0].page(war.path)
    assert counts["sentence"] == page.count("<textarea") > 0
    assert f'href="{war.path}/examples/sealed"' in page


def test_work_is_shared_only_while_a_game_is_read(war, site):
    with read_game(site, war.id) as game:
        assert game.once("key", object) is game.once("key", object)
    with lock_game(site, war.id) as game:
        assert game.once("key", object) is not game.once("key", object)


def test_fixed_texts_are_translated_once_and_values_are_escaped(calls):
    templates = Templates(translations("es"), lambda value: value)
    source = '{{ _("Save") }} {{ _("Line %(n)s:", n=text) }} {{ text }} {{ markup }}'
    templates.loader = DictLoader({"page": source})
    template, counts = templates.get_template("page"), calls(translations("es"), "gettext")
    shown = template.render(text="<b>", markup=Markup("<i>"))
    assert shown == "Guardar Línea &lt;b&gt;: &lt;b&gt; <i>" and counts["gettext"] == 1


def test_a_page_is_compressed_once_and_only_on_request(client):
    plain = client.get("/rules", headers={"Accept-Encoding": "identity"})
    with client.stream("GET", "/rules", headers={"Accept-Encoding": "gzip"}) as packed:
        sent = b"".join(packed.iter_raw())
    assert "content-encoding" not in plain.headers
    assert gzip.decompress(sent) == plain.content
    assert int(packed.headers["content-length"]) == len(sent)
    assert "Accept-Encoding" in packed.headers["vary"]
