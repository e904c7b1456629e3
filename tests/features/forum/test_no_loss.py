"""No sequence of messages, edits, deletions and savings on the site loses an order unannounced."""

from collections import Counter
from random import Random

import pytest

from app.engine import Mode, Viewer
from app.features.forum.commands import Ask, parse_post
from app.features.forum.incoming.member_orders import MemberOrders
from app.features.forum.incoming.orders import Submission
from app.features.forum.members import link_of, member_of
from app.features.posts.document import Heading, Items, Paragraph
from app.orders import check, entries_of, read_text, sentence
from app.server.play.loaded_game import lock_game
from app.server.play.player_orders import orders_in, save_orders
from tests.features.forum.test_adding import rich  # noqa: F401

ORDERS = [
    *[f"attack {n} Brazil > {to}" for n in (1, 3, 6, 99) for to in ("Colombia", "Peru")],
    *["move 2 Argentina > Brazil", "deploy Brazil", "deploy Argentina", "buy trenches"],
    *["buy trenches", "buy bunker", "ally Bruno"],
]
LINES = [
    *ORDERS,
    *["I attack Colombia from Brazil with all", "I buy another Trenches", "if attacked use bunker"],
    *["Cancel the attack on Peru", "Change the attack on Colombia to 2", "I attack Peru with 2"],
    *["attack 1 Brazil > Atlantis", "thanks!", "ready"],
]
LOST = "No longer among your orders:"


def listed(post, title):
    """The lines of the list that follows a heading or a paragraph."""
    pairs = zip(post.blocks, post.blocks[1:], strict=False)
    titles = (Heading(title), Paragraph([title]))
    return next((b.lines for a, b in pairs if a in titles and isinstance(b, Items)), [])


class Player:
    def __init__(self, game, rng):
        self.game, self.rng, self.seat = game, rng, game.seats[0]
        self.orders = MemberOrders(game, link_of(game), self.seat, member_of(game, self.seat))
        self.speaker = game.speaker("en", Viewer(0))

    def standing(self):
        modes = (Mode.SEALED, Mode.STANDING)
        orders = [each for mode in modes for each in orders_in(self.game, self.seat, mode)]
        return Counter(sentence(each, self.speaker, self.game.rules) for each in orders)

    def text(self):
        marker = self.rng.choice(["", "", "", "", "Add:\n", "Orders:\n"])
        return marker + "\n".join(self.rng.choices(LINES, k=self.rng.randint(1, 3)))

    def write(self, key, text):
        """Send, edit or, without text, delete a message. Return what was lost."""
        game, before = self.game, self.standing()
        ask = parse_post(text, game.rules.actions, private=True) or Ask()
        _, answer = self.orders.apply(Submission(key, game.now, ask), game.now)
        after = self.standing()
        assert (
            Counter([*listed(answer, "Your orders"), *listed(answer, "Standing orders")]) == after
        )
        told = Counter(line.partition("”: ")[0].lstrip("“") for line in listed(answer, LOST))
        assert told == before - after, text
        return told

    def save_on_site(self):
        game, text = self.game, self.rng.choice(ORDERS)
        kept = [each for each in game.orders_of(self.seat) if self.rng.random() < 0.8]
        entries = [*entries_of(kept), *read_text(game.rules, text, self.speaker.lexicon)]
        legal = check(game.rules, game.match.state, 0, Mode.SEALED, entries).accepted
        save_orders(game, self.seat, entries_of(legal), phase=None)


@pytest.mark.parametrize("seed", range(4))
def test_every_order_that_stops_standing_is_named_in_the_answer(rich, seed):  # noqa: F811
    rng, keys, losses = Random(seed), [], 0
    with lock_game(rich.table.site, rich.table.id) as game:
        player = Player(game, rng)
        for key in map(str, range(30)):
            act = rng.choice(
                ["send", "send", "try", "edit", "delete", "site"] if keys else ["send"]
            )
            if act == "site":
                player.save_on_site()
            elif act == "edit":
                losses += len(player.write(rng.choice(keys), player.text()))
            elif act == "delete":
                losses += len(player.write(keys.pop(rng.randrange(len(keys))), ""))
            else:
                before, text = player.standing(), player.text()
                lost = player.write(key, text)
                keys.append(key)
                # Only what it amends, or a deployment elsewhere, may cost an order.
                if lost and not any(word in text for word in ("Orders:", "Cancel", "deploy")):
                    assert all(("Peru" if "Peru" in each else "Colombia") in text for each in lost)
                    assert all("attack" in each for each in lost)
                if act == "try":
                    player.write(keys.pop(), "")
                    assert player.standing() == before, f"deleting the last message: {text}"
    assert losses
