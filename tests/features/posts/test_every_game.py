"""What the posts of every game must say, and must not."""

import hashlib
import hmac
import re

import pytest

from app.engine import Mode, Viewer
from app.games import bind, catalogue
from app.orders import Status, offers_of, read_text, refusal, usage
from app.server.play.loaded_game import read_game
from app.server.play.player_orders import read_typed
from tests.features.posts.test_posts import export
from tests.support.bot_games import finish, play_phases, seat_any
from tests.support.moderating import moderate

FIELD_NAME = re.compile(r"\b[a-z]+(?:[._][a-z]+)+\b|\{\w+")
SITE_WORDS = re.compile(r"\b(tap|tab|click)\b", re.IGNORECASE)


def pass_is_legal(game, text):
    found = re.search(r"Se não tiver ordens, escreva “(.*?)”", text)
    seat = game.seats[game.window.seats[0]]
    said = read_typed(game, seat, Mode.SEALED, found[1]).said if found else []
    return [each.status for each in said] in ([Status.PASS], [Status.ORDER])


def form_is_offered(game, text):
    """Only a secret can fill in some orders, so the post shows their form."""
    found = re.search(r"Escreva a ordem nesta forma: “(.*?)”", text)
    offers = offers_of(game.rules, game.match.state, game.window.seats[0], Mode.LIVE)
    return found and found[1] in [usage(each.kind, "pt_BR") for each in offers]


def without_addresses(text):
    return re.sub(r"http://\S+", "", text)


def example_is_legal(table, text):
    """Return whether the post names a player and an order. If so, the order must be legal."""
    found = re.search(r"Por exemplo, (\w+) poderia escrever: “(.*)”", text)
    if found:
        with read_game(table.site, table.id) as game:
            seat = game.players.index(found[1])
            [entry] = read_text(game.rules, found[2], game.lexicon(Viewer(seat)))
            mode = Mode.LIVE if game.window.live else Mode.SEALED
            assert refusal(game.rules, game.match.state, seat, mode, entry.action) is None
    return bool(found)


@pytest.mark.parametrize("key", catalogue())
def test_a_post_opens_with_the_deadline_and_a_legal_example(new_table, key):
    table, examples = seat_any(new_table, catalogue()[key], language="pt_BR"), 0
    for _ in range(5):
        text = export(table)
        lead = text.partition("Mapa: ")[0]
        assert "Prazo: " in lead and not FIELD_NAME.search(without_addresses(text))
        is_legal = example_is_legal(table, lead)
        examples += is_legal
        with read_game(table.site, table.id) as game:
            if game.window.seats and not is_legal:
                assert form_is_offered(game, lead) or pass_is_legal(game, lead), lead
            for seat in game.window.seats:
                prompt = game.rules.presenter.prompt(game.view(Viewer(seat)))
                assert not SITE_WORDS.search(game.speaker("en").say(prompt))
        play_phases(table, 1)
    assert examples
    finish(table)
    assert "replay.gif" in export(table).partition("Mapa: ")[0]


@pytest.mark.parametrize(
    ("key", "settings"),
    [("forum-war", {}), ("risk-got-dominion", {}), ("war-got", {"rules": "basic"})],
)
def test_only_the_ending_reveals_the_objectives(new_table, key, settings):
    table = seat_any(new_table, catalogue()[key], **settings)
    play_phases(table, 3)
    column = re.compile(r"· Objective: |^(Player +)?Objective(  |$)", re.MULTILINE)
    assert not column.search(export(table))
    finish(table)
    assert column.search(export(table))
    assert not column.search(export(table, phase=3))


def test_sign_up_and_opening_give_every_house_rule_and_the_clock(new_table):
    cards = [each.model_dump() for each in bind("forum-war").settings.combat_cards]
    table = new_table(
        start=False, combat="pairs", combat_cards=cards[1:], talk="none", day="36h", hour="21:00",
        timezone="America/Sao_Paulo", skip_weekends=True, holidays="2027-12-25", grace="2h",
        extensions=1, missed_turns=3,
    )  # fmt: skip
    signup = export(table)
    table.moderator.post(f"{table.path}/start")
    wanted = (
        "Combat cards: changed", "Talk: None", ": 36h", "Deadline hour: 21:00", "São Paulo",
        "weekends: Yes", "2027-12-25", "Grace period: 2h", "each player: 1", "in a row: 3",
    )  # fmt: skip
    for text in (signup, export(table)):
        assert [each for each in wanted if each not in text] == []
        assert "Event cards: changed" not in text and "usual rules" not in text


def test_the_dice_can_be_checked_from_the_posts_alone(war):
    opening = export(war, phase=1)
    phrases = re.findall(r"Phrase of \w+: “(.*?)”", opening)
    salt = hashlib.sha256("\n".join(phrases).encode()).hexdigest()
    assert f"Salt: {salt}" in opening
    war.order(war.players[0], "attack 4 brasil > colombia")
    war.time_out()
    number, promised = re.search(r"Commitment for phase (\d+): (\w+)", export(war)).groups()
    war.time_out()
    dawn = export(war)
    key = bytes.fromhex(re.search(rf"Key of phase {number}: (\w+)", dawn)[1])
    assert hashlib.sha256(key).hexdigest() == promised
    digests = (hmac.digest(key, f"{salt}:{n}".encode(), "sha256") for n in range(3))
    shown = re.search(r"🎲 Ana (\d \d \d)", dawn)[1].split()
    assert sorted(int.from_bytes(each) % 6 + 1 for each in digests) == sorted(map(int, shown))


def test_an_edit_is_reported_without_field_names(war):
    moderate(war, "edit", patch={"territories": {"alasca": {"owner": "Ana", "armies": 2}}})
    text = without_addresses(export(war))
    assert "Alaska" in text and not FIELD_NAME.search(text)
