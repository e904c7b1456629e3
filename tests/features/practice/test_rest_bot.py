import re
import subprocess
import sys

import pytest

from app.server.play.clock import sweep
from app.server.play.loaded_game import read_game
from tests.support.servers import ROOT, wait_for

(IN_MANUAL,) = re.findall(r"```python\n(.*?)```", (ROOT / "docs/bots.md").read_text("utf-8"), re.S)
RELEASED = (ROOT / "tests/stored/c2f6ccc/bot.py.txt").read_text("utf-8")
BOTS = {IN_MANUAL: "manual"} | {RELEASED: "c2f6ccc"}
"""While the two are the same, one game tests both."""


@pytest.mark.parametrize("source", BOTS, ids=BOTS.get)
def test_the_manuals_bot_plays_a_game_to_its_end(source, site, server, tmp_path):
    (tmp_path / "bot.py").write_text(source, "utf-8")
    command = [sys.executable, str(tmp_path / "bot.py"), server]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env={}) as bot:
        try:
            wait_for(lambda: sweep(site) == 0 and bot.poll() is not None, seconds=300)
        finally:
            bot.kill()
        said = bot.stdout.read()
    assert bot.returncode == 0
    assert re.search(r"^day \d+ attack \d+ ", said, re.M)
    with read_game(site, 1) as game:
        winners = [game.players[seat] for seat in game.row.winners]
        assert game.row.status == "finished"
    assert said.endswith(f"Game over. Winners: {winners}\n")
