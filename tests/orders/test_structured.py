import pytest

from app.engine import Between, Game, Mode, Offer, OneOf, Refused
from app.i18n import msg
from app.orders import decode, describe_offers, read_form, read_json
from tests.orders.sample import GAME, LEXICON, SPEAKER, Ally, Attack, Note, Pick, Play

ATTACK = {"verb": "attack", "armies": 4, "source": "brasil", "target": "colombia"}


@pytest.mark.parametrize(
    ("item", "action"),
    [
        (ATTACK | {"verb": "Attack", "armies": "4", "target": "Colômbia"}, Attack(**ATTACK)),
        (ATTACK | {"armies": 4.0, "source": "Bra", "until": None}, Attack(**ATTACK)),
        (ATTACK | {"escort": {"Knight": 2, "siege": 0}}, Attack(**ATTACK, escort={"knight": 2})),
        ({"verb": "pick", "lands": "peru"}, Pick(lands=["peru"])),
        ({"verb": "ally", "player": 1}, Ally(player=1)),
        ({"verb": "ally", "player": "1"}, Ally(player=3)),
        ({"verb": "play", "card": "Spy", "target": "cigano"}, Play(card="spy", target=1)),
    ],
)
def test_json_takes_ids_and_names(item, action):
    assert read_json(GAME, [item], LEXICON)[0].action == action


@pytest.mark.parametrize(
    ("item", "reason"),
    [
        ([], "must be an object"),
        ({"verb": "fly"}, "“fly” is not an order"),
        (ATTACK | {"armys": 1}, "“armys” does not belong"),
        (ATTACK | {"armies": True}, "Armies: “true” is not a whole number"),
        (ATTACK | {"armies": float("inf")}, "not a whole number"),
        (ATTACK | {"source": None}, "From: this is missing"),
        (ATTACK | {"source": "africa"}, "África do Sul and África Oriental"),
        (ATTACK | {"alone": "maybe"}, "neither yes nor no"),
        (ATTACK | {"escort": ["knight"]}, "a number for each name"),
        ({"verb": "ally", "player": 9}, "“9” is not a known player"),
        ({"verb": "ally", "player": True}, "“true” is not a known player"),
        ({"verb": "play", "card": "truce", "target": "peru"}, "does not apply"),
    ],
)
def test_bad_json_gets_a_reason(item, reason):
    _, entry = read_json(GAME, [ATTACK, item], LEXICON)
    assert (entry.line, entry.action) == (2, None)
    assert reason in SPEAKER.say(entry.reason)


def test_json_has_the_limit_of_text():
    with pytest.raises(Refused, match="200 orders"):
        read_json(GAME, [ATTACK] * 201, LEXICON)


@pytest.mark.parametrize(
    ("fields", "action"),
    [
        (
            {key: [f" {value} "] for key, value in ATTACK.items()}
            | {"until": [""], "alone": ["on"], "escort.knight": ["2"], "escort.siege": ["0"]},
            Attack(**ATTACK, alone=True, escort={"knight": 2}),
        ),
        ({"verb": ["pick"], "lands": ["peru", "", "brasil"]}, Pick(lands=["peru", "brasil"])),
        ({"verb": ["ally"], "player": ["1"], "csrf": ["x"]}, Ally(player=1)),
        ({"verb": ["note"], "text": ["hi"], "aloud": ["False"]}, Note(text="hi", aloud=False)),
        ({"verb": ["ally"]}, None),
        ({}, None),
    ],
)
def test_forms(fields, action):
    entry = read_form(GAME, fields, LEXICON)
    assert entry.action == action
    assert (entry.reason is None) == (action is not None)


class Offering:
    actions = (Attack, Play)
    draft_offers = Game.draft_offers

    def offer(self, state, seat, kind, mode, draft):
        if kind is Play:
            targets = {"spy": OneOf([1]), "atomic-bomb": OneOf(["peru"]), "truce": None}
            cards = OneOf(list(targets), labels={"spy": msg("Spy (2 points)")})
            return Offer(Play, card=cards, target=lambda card: targets[card])
        armies = {"brasil": 4, "road": 4, "peru": 2, "trinidad": 0}
        return Offer(
            Attack,
            source=OneOf(list(armies)),
            target=OneOf(["colombia"]),
            armies=lambda source: Between(1, armies[source]),
        )


def test_offers_are_described_with_alike_branches_merged():
    attack, play = describe_offers(Offering(), None, 0, Mode.SEALED, [], SPEAKER)
    assert [field["name"] for field in attack["fields"]] == ["source", "target", "armies"]
    assert [(each["source"]["values"], each["armies"]["high"]) for each in attack["branches"]] == [
        (["brasil", "road"], 4),
        (["peru"], 2),
    ]
    assert play["syntax"] == "play CARD [TARGET]"
    kinds = [each.get("target", {}).get("kind") for each in play["branches"]]
    assert kinds == ["player", "territory", None]
    assert play["labels"] == {
        "card": {"spy": "Spy (2 points)", "atomic-bomb": "Atomic Bomb", "truce": "Truce"},
        "target": {"1": "Cigano", "peru": "Peru"},
    }


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_files_as_people_save_them(encoding, line_end):
    text = "pick Colômbia\n\n# “é”\n"
    assert decode(text.replace("\n", line_end).encode(encoding)) == text
