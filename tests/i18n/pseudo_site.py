"""Opens the pages of the route table for every game, and prints what is not translated, as JSON.

The pseudo-language is Portuguese with its catalogue in full-width letters. This is a process of
its own, because the application caches translations in many places.
"""

import json
import re
import sys
import tomllib
from collections import defaultdict
from contextlib import closing
from html import unescape
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from babel import Locale

from app.engine import Speaker
from app.engine.names import Name
from app.features.installed import FEATURES
from app.features.lobby.moderator_actions import BOT_NAMES
from app.games import MAIN_GAME, catalogue
from app.i18n import translations
from app.server.db.migrations import migrate
from app.server.play.loaded_game import lock_game, read_game
from app.server.site import Site
from app.server.web import templates
from app.settings import Config
from tests.i18n.leftovers import leftovers, widened
from tests.security import world
from tests.security.snapshots import snapshots_of
from tests.support.bot_games import finish, play_phases
from tests.support.clients import client_of
from tests.support.people import NAMES, Person, Table, promote
from tests.support.sites import Clock, use_quick_passwords

LANGUAGE = "pt_BR"
PLANTED = "What you can play"
"""Taken out of the catalogue, so that each run shows that the walk can fail."""
_PROPER_NAMES = re.sub("#.*", "", Path(__file__).with_name("proper_names.txt").read_text("utf-8"))
_OF_A_GAME, _OF_THE_SITE = r"/games/\{|/rules/\{", r"(?!/games/\{|/rules/\{)"
_FORM = re.compile('<form [^>]*action="([^"#]+)(.*?)</form>', re.DOTALL)
_BOX = re.compile(r'<(?:input(?![^>]*(?:hidden|checkbox|file))|textarea)[^>]* name="(.+?)"')
_FIXED = re.compile(r'<(?:input type="hidden"|button[^>]*?) name="(.+?)" value="(.*?)"')
_SELECTED = re.compile(r'<select[^>]* name="(.+?)"[^>]*>\s*<option(?: value="|>)([^"<]*)')
_PARTS = {"thread": "public", "mode": "sealed"}
_PAGES = [each[4:] for each in world.every_route() if re.match("GET /(?!api|swagger)", each)]


def _words(*texts):
    """Headings on the map are in capitals."""
    return {form for word in re.findall(r"\w+", " ".join(texts)) for form in (word, word.upper())}


def _portuguese():
    """Words that come from Babel, and from the sentences that show orders."""
    locale = Locale.parse(LANGUAGE)
    vocabulary = files("app.orders.prose") / "vocabulary" / f"{LANGUAGE}.toml"
    sentences = tomllib.loads(vocabulary.read_text("utf-8"))["sentences"]
    patterns = [re.sub(r"\{\w+:?", " ", each) for some in sentences.values() for each in some]
    dates = [*locale.months["format"]["abbreviated"].values()]
    dates += locale.days["format"]["abbreviated"].values()
    return _words(*patterns, *dates, "de às dia dias hora horas minuto minutos semana semanas")


class Walk:
    def __init__(self, site, client):
        self.site, self.client, self.found, self.opened = site, client, {}, set()
        self.people = [Person(client, name) for name in NAMES[:4]]
        self.ana, self.forms, self.game = promote(site, self.people[0]), {}, ""
        self.words = _portuguese() | _words(_PROPER_NAMES, *NAMES, *BOT_NAMES)

    def check(self, who, method, path, /, **fields):
        data = {"csrf": "csrf", **fields} if method == "POST" else None
        answer = who.browse(method, path, None, data=data)
        assert answer.status_code != 500, path
        if "html" in answer.headers.get("content-type", ""):
            for text in leftovers(answer.text, self.words):
                self.found.setdefault(text, f"{self.game} {method} {path}: {text}")
            self._note_forms(answer.text)
        return answer

    def _note_forms(self, html):
        for action, form in _FORM.findall(html):
            if (boxes := _BOX.findall(form)) and "/orders/" not in action:
                given = {k: unescape(v) for k, v in _FIXED.findall(form) + _SELECTED.findall(form)}
                fields = given | dict.fromkeys(boxes, "-7")
                self.forms[action, fields.get("action")] = unescape(action), fields

    def open_pages(self, who, wanted, **parts):
        """Open each route that `wanted` matches. A parameter that `parts` lacks is 1."""
        parts = defaultdict(lambda: 1, _PARTS | parts)
        for route in (each for each in _PAGES if re.match(wanted, each)):
            self._open(who, route, route.format_map(parts))

    def open_settings(self, table):
        """Before the start: the waiting page, and the editor of each deck and map."""
        self.check(self.ana, "GET", table.path)
        page = self._open(self.ana, "/games/{game_id}/setup", f"{table.path}/setup")
        for name in re.findall('name="edit" value="(.+?)"', page):
            self.open_pages(self.ana, r"/games/\{game_id\}/setup/", game_id=table.id, name=name)

    def _open(self, who, route, path):
        answer = self.check(who, "GET", path)
        if answer.is_success:
            self.opened.add(route)
        return answer.text

    def new_table(self, kind):
        """Ana plays and moderates, and so may open every page."""
        settings = {"language": LANGUAGE}
        game = self.ana.post("/games", game=kind.key, title="Ana", settings=settings).json()
        players = self.people[: max(kind.min_players, min(3, kind.max_players))]
        table = Table(self.site, game["id"], self.ana, players)
        for each in players:
            each.post(f"{table.path}/seats", phrase="7")
        with lock_game(self.site, table.id) as locked:
            locked.row.secret = "07" * 32
        return table

    def walk_game(self, kind):
        ana, table, self.game = self.ana, self.new_table(kind), kind.key
        self.open_settings(table)
        ana.post(f"{table.path}/start")
        for _ in range(2):
            self.check(ana, "GET", table.path)
            play_phases(table, 1)
        self.open_pages(ana, _OF_A_GAME, game_id=table.id, key=kind.key)
        self.check(ana, "GET", f"/new?game={kind.key}")
        self.refuse_orders(table)
        if kind.key == MAIN_GAME:
            sandbox = ana.post(f"{table.path}/sandboxes").json()["id"]
            self.check(ana, "GET", f"/games/{sandbox}")
            self.open_pages(ana, _OF_THE_SITE)
            self.refuse_forms()
        finish(table)
        for path in (table.path, f"{table.path}/history"):
            self.check(ana, "GET", path)

    def refuse_orders(self, table):
        """As the forms without JavaScript are answered: text, and each order with bad fields."""
        with read_game(self.site, table.id) as game:
            mode, phase = "live" if game.window.live else "sealed", game.row.window
            who = table.players[game.first_awaited.number]
            verb = game.rules.actions[0].model_fields["verb"].default
        for fields in ({"text": "7 7", "adds": "1"}, {"order.verb": verb}):
            self.check(who, "POST", f"{table.path}/orders/{mode}", **{"phase": phase} | fields)

    def refuse_forms(self):
        """Send each form that has been seen with nonsense in its boxes, and undo what that does."""
        with closing(snapshots_of(self.site)) as snapshots:
            before = snapshots.take()
            for action, fields in list(self.forms.values()):
                self.check(self.ana, "POST", action, **fields)
                snapshots.restore(before)

    def walk_site(self):
        for kind in sorted(catalogue().values(), key=lambda kind: kind.key != MAIN_GAME):
            self.walk_game(kind)
        visitor, self.game = Person(self.client), ""
        self.open_pages(visitor, _OF_THE_SITE)
        self.check(visitor, "POST", "/practice")


def _install_pseudo_language():
    entries = translations(LANGUAGE)._catalog
    entries.update({key: widened(text) for key, text in entries.items()})
    del entries[PLANTED]
    # Boards and Babel translate their own names, so those are widened on their way out.
    name_of, value_of = Name.in_language, Speaker._value

    def value(speaker, given, kind):
        text = value_of(speaker, given, kind)
        return widened(text) if kind == "by_language" else text

    Name.in_language = lambda name, language: widened(name_of(name, language))
    Speaker._value = value
    templates.environment(LANGUAGE).globals["zone_choices"] = lambda: {}


def main():
    _install_pseudo_language()
    use_quick_passwords()
    with TemporaryDirectory() as folder:
        config = Config(data_dir=Path(folder), database_url="", rate_limits=False)
        site = Site.open(config.model_copy(update={"base_url": "http://testserver"}), FEATURES)
        site.now = Clock()
        migrate(site.db)
        world.isolate(site, pytest.MonkeyPatch())
        with client_of(site, headers={"Accept-Language": "pt"}) as client:
            walk = Walk(site, client)
            walk.walk_site()
        site.db.close()
    unopened = [route for route in _PAGES if route not in walk.opened]
    json.dump(
        {"found": [*walk.found.values()], "planted": PLANTED, "unopened": unopened}, sys.stdout
    )


if __name__ == "__main__":
    main()
