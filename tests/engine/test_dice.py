import re
import shutil
import subprocess
from collections import Counter
from pathlib import Path

import pytest

from app.engine import Effects, Refused
from app.engine.dice import OutOfDice, SuppliedDice, commitment, dice_key, salt_of

SECRET = bytes(range(32))
SALT = "edc2cb9716c899301afc24ae5739d695a873301dbb4a3f25a43023904dae0cd4"
KEY = "7bb82d2948053449d243c2f188710076a0e10ff4b08a3a3af3553730a1ca5b89"
COMMITMENT = "ee3fa61ba409c1a6bf6859921ea0cd3953b9842f0df2b731c8987c6dec07dbdc"
DICE = {6: [2, 2, 3, 3, 4, 4, 2, 1, 5, 4], 8: [6, 6, 1, 1, 6, 8, 2, 7, 5, 6]}


@pytest.mark.parametrize("sides", DICE)
def test_the_vector(sides):
    assert salt_of(["bom jogo", "Cigano"]) == SALT
    assert dice_key(SECRET, 3).hex() == KEY
    assert commitment(dice_key(SECRET, 3)) == COMMITMENT
    fx = Effects.for_window(SECRET, SALT, 3)
    assert [fx.roll(sides) for _ in range(10)] == DICE[sides]


@pytest.mark.skipif(
    not (shutil.which("bash") and shutil.which("openssl")), reason="needs bash and openssl"
)
@pytest.mark.parametrize("sides", DICE)
def test_the_manuals_own_check_gives_the_vector(sides):
    manual = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")
    script = re.search(r"```bash\n(.*?)```", manual, re.DOTALL)[1]
    script = script.replace("sides=6", f"sides={sides}")
    done = subprocess.run(["bash", "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["commitment", COMMITMENT, *map(str, DICE[sides])]
    assert all(line.strip() in manual for line in done.stdout.splitlines())


def test_a_phrase_gives_one_salt_however_its_accents_are_encoded():
    assert salt_of(["Colômbia"]) == salt_of(["Colo\u0302mbia"]) != salt_of(["Colombia"])


def test_secret_draws_neither_use_nor_show_the_open_dice():
    fx = Effects.for_window(SECRET, SALT, 3)
    assert [fx.pick(range(1, 7)) for _ in range(10)] != DICE[6]
    assert fx.rolled == []
    assert [fx.roll() for _ in range(10)] == DICE[6]


def test_every_order_of_a_shuffle_is_as_likely():
    fx = Effects.for_window(SECRET, SALT, 1)
    counts = Counter(tuple(fx.shuffle("abc")) for _ in range(6000))
    assert len(counts) == 6
    assert all(900 < count < 1100 for count in counts.values())


def test_supplied_dice_must_fit_and_suffice():
    dice = SuppliedDice([8, 7])
    assert dice.roll(8) == 8
    with pytest.raises(Refused, match="Roll number 2 is 7"):
        dice.roll(6)
    with pytest.raises(OutOfDice, match="number 3"):
        dice.roll(6)
