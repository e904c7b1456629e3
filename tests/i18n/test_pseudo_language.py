"""No page shows English or a raw key to a reader of another language. See pseudo_site.py."""

import json
import re
import subprocess
import sys

from tests.i18n.leftovers import leftovers, widened
from tests.support.servers import ROOT

ACCEPTED = {
    r"GET /rules/risk-got-dominion: [a-z0-9-]+$": "objectives' ids, under “In orders”",
    r"/setup/(?!numbers)\w+: [a-z0-9-]+$": "values in a moderator's editor, as in its files",
    r"/setup/board: [^A-Za-z]+ War\. [^A-Za-z]+$": "the board's own title",
    r"/moderate: .*\(at end of document\)$": "the TOML parser's detail, after our sentence",
    r"^fellowship [^:]+: [^A-Za-z]*[a-z-]+-\d+[^A-Za-z]*$": "the id of a copy of a card",
    r": MeCCG Cards Database$": "a source's own name",
}
# These need a key or a forum, or are not pages. Their refusals are checked.
UNOPENED = {
    "/healthz",
    "/static",
    "/reset/{key}",
    "/calendar/{key}.ics",
    "/games/{game_id}/claim/{key}",
    "/games/{game_id}/seat/{key}",
    "/games/{game_id}/forum/members/{seat}/secrets",
}


def test_every_page_of_every_game_is_translated():
    command = [sys.executable, "-m", "tests.i18n.pseudo_site"]
    walk = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False)
    assert walk.returncode == 0, walk.stderr
    result = json.loads(walk.stdout)
    found = [each for each in result["found"] if not any(re.search(k, each) for k in ACCEPTED)]
    planted = [each for each in found if each.endswith(f": {result['planted']}")]
    assert planted, "the walk missed the text that was taken out of the catalogue"
    assert found == planted, "\n".join(found)
    assert set(result["unopened"]) <= UNOPENED


def test_every_kind_of_text_is_looked_at():
    done = widened("Feito {n}")
    page = f"""<title>Title</title><p>{done} Ana <b>war_points</b></p><input placeholder="Hint">
        <svg><g aria-label="Label"><title>Tip</title><text>Drawn</text></g></svg>
        <textarea aria-label="Box">typed</textarea><a title="{done}" data-done="Copied">
        <script>{{"id": "brasil", "words": ["{done}", "Not sent."]}}</script>"""
    assert list(leftovers(page, {"Ana"})) == [
        "Title", "war_points", "Hint", "Label", "Tip", "Drawn", "Box", "Copied", "Not sent.",
    ]  # fmt: skip
