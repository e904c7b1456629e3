"""One phase's published dice data, and the shell script that verifies it."""

import shlex
from collections.abc import Sequence

from app.features.history.schemas import DiceOut, Die
from app.features.playback.cache import once_for_phase
from app.server.play import FINISHED, LoadedGame
from app.server.play.history import steps_of
from app.server.play.records import game_commitment, published_key, window_commitment


def rolled_in(game: LoadedGame, number: int) -> Sequence[tuple[int | None, int, int]]:
    """Each die's number under the key, or None if it was typed; its sides; and its value."""

    def work() -> list[tuple[int | None, int, int]]:
        dice, used = [], 0
        for step in steps_of(game, number):
            for sides, value in step.rolled:
                dice.append((None if step.manual else used, sides, value))
                used += not step.manual
        return dice

    return once_for_phase(game, number, "dice", work, lambda dice: len(dice) // 10)


def dice_of(game: LoadedGame, number: int, part: slice = slice(None)) -> DiceOut:
    dice = [Die(index=at, sides=n, value=value) for at, n, value in rolled_in(game, number)[part]]
    return DiceOut(
        phase=number,
        commitment=window_commitment(game, number),
        key=published_key(game, number),
        phrases=[seat.phrase for seat in game.seats],
        salt=game.row.salt or "",
        dice=dice,
        game_commitment=game_commitment(game),
        secret=game.row.secret if game.row.status == FINISHED else None,
    )


_SCRIPT = r"""key={key}
salt=$(printf '{joined}' {phrases} | openssl dgst -sha256 -r | cut -c1-64)
printf "$(sed 's/../\\x&/g' <<<"$key")" | openssl dgst -sha256 -r | cut -c1-64
echo "$salt"
i={first}
for sides in {sides}; do
  hex=$(printf '%s' "$salt:$i" | openssl dgst -sha256 -mac HMAC -macopt "hexkey:$key" -r)
  rest=0
  for ((at = 0; at < 64; at++)); do rest=$(((rest * 16 + 16#${{hex:at:1}}) % sides)); done
  printf '%s ' $((rest + 1))
  i=$((i + 1))
done; echo"""


def openssl_lines(facts: DiceOut) -> str:
    """A script that prints the commitment, salt and dice. Phrases are user input: quote them."""
    return _SCRIPT.format(
        key=facts.key,
        first=next((die.index for die in facts.dice if die.index is not None), 0),
        joined=r"\n".join("%s" for _ in facts.phrases),
        phrases=" ".join(map(shlex.quote, facts.phrases)),
        sides=" ".join(str(die.sides) for die in facts.dice if die.index is not None),
    )
