from gettext import NullTranslations

import pytest

from app import i18n
from app.engine import REFEREE, Effects, Refused, Speaker, speaker
from app.games import bind
from app.orders import phrase, read_text, syntax, write
from tests.orders.phrases.writers import writer
from tests.orders.sample import GAME, LEXICON, SPEAKER, Ally, Attack, Note, Pick, Play

ATTACK = Attack(armies=4, source="brasil", target="colombia")


def read(text):
    entries = read_text(GAME, text, LEXICON)
    return [entry.action or SPEAKER.say(entry.reason) for entry in entries]


def attack(**changes):
    return ATTACK.model_copy(update=changes)


@pytest.mark.parametrize(
    "text",
    [
        "attack 4 brasil > colombia",
        "ATTACK   4\tBrasil->COLÔMBIA",
        "attack 4 Brazil → Colo\u0302mbia.",
        "hit 4 bra to col!!",
        "attack 4 brasile => colombia # or not; pick peru",
        "\ufeffattack\u00a04 bra\u200bsil ➡️ colombia 🔥\r\n\r\n",
        "- attack 4 brasil --> colombia;",
        "• **attack** 4 _brasil_ > `colombia`,",
        "1. attack 4 brasil > colombia",
        "12)attack 4 brasil > colombia",
        "a) attack 4 brasil > colombia",
        "[*]attack 4 brasil > colombia",
        "[x] attack 4 brasil > colombia",
        "1️⃣ ⚔️ attack: 4x brasil > colombia",
        "ａｔｔａｃｋ ４ brasil ＞ colombia",
        '"attack 4 brasil > colombia"',
        'attack 4 "Brasil" > “Colômbia”',
        "attack 4 armies from Brasil to Colômbia",
        "invade colombia from brasil with 4",
        "invade colombia from brasil with 4 armies",
        "---\n# plan\nattack 4 brasil > colombia\n🙂",
    ],
)
def test_the_same_order_however_it_is_typed(text):
    assert read(text) == [ATTACK]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("attack 4 road to isengard to peru", attack(source="road", target="peru")),
        ("attack 4 peru > peru alto", attack(source="peru", target="peru-alto")),
        ("attack 4 brasil > King’s Landing", attack(target="kings-landing")),
        ("attack -4 brasil > colombia", attack(armies=-4)),
        ("attack 4 brasil > colombia without leader, until 2", attack(until=2, alone=True)),
        ("attack 4 bra > col with 2 knights and siege", attack(escort={"knight": 2, "siege": 1})),
        ("attack 4 bra > col with knight x2, 1 knight", attack(escort={"knight": 3})),
        ("attack 4 bra > col with 2 siege engine until 3", attack(escort={"siege": 2}, until=3)),
        ("pick peru alto peru", Pick(lands=["peru-alto", "peru"])),
        ("pick trinidad and tobago and peru", Pick(lands=["trinidad", "peru"])),
        ("pick Washington, D.C., peru, and brasil", Pick(lands=["washington", "peru", "brasil"])),
        ("pick africa d & africa o", Pick(lands=["africa-do-sul", "africa-oriental"])),
        ("play atomic bomb on peru", Play(card="atomic-bomb", target="peru")),
        ("play spy dona", Play(card="spy", target=2)),
        ("play the card spy > Cigano", Play(card="spy", target=1)),
        ("play truce", Play(card="truce")),
        ("ally 1", Ally(player=3)),
        ("ally seat-6", Ally(player=5)),
        ('note "a; b # c" by −2', Note(text="a; b # c", change=-2)),
        ("note Olá, mundo!", Note(text="Olá, mundo!")),
        ("note well met tone Kind aloud no", Note(text="well met", tone="kind", aloud=False)),
    ],
)
def test_reads(text, action):
    assert read(text) == [action]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("attacl 4 brasil > peru", "“attacl” is not an order of this game. Write: attack ARMIES"),
        ("hello", "The orders are: attack, pick, play, ally, note."),
        ("attack 4 brasil > colmbia", "“colmbia” is not a known territory. Did you mean Colômbia?"),
        ("attack 4 brasil > africa do sull", "Did you mean África do Sul?"),
        ("attack 4 brasil > mordor", "“mordor” is not a known territory. Write:"),
        ("attack 4 africa > peru", "“africa” fits several names: África do Sul and África Orien"),
        ("pick brasil, per", "“per” fits several names: Peru and Peru Alto. Write: pick TERRIT"),
        ("attack brasil > peru", "Armies: this is missing. Write: attack ARMIES FROM > TO [until"),
        ("attack lots brasil > peru", "Armies: “lots” is not a whole number."),
        ("attack 2.5 brasil > peru", "“2.5” is not a whole number."),
        ("attack 4 brasil peru", "“>” is missing."),
        ("attack 4 brasil <- peru", "“>” is missing."),
        ("attack 4 brasil", "The order is not complete."),
        ("attack 4 brasil > peru until", "Stop at: this is missing."),
        ("attack 4 brasil > peru until 1 until 2", "“until 2” does not belong"),
        ("play truce peru", "“peru” does not belong"),
        ("play spy peru", "“peru” is not a known player."),
        ("ally 2", "“2” is not a known player."),
        ("pick", "Territories: this is missing."),
    ],
)
def test_a_refusal_names_its_cause(text, reason):
    (found,) = read(text)
    assert reason in found


def test_entries_keep_their_line_and_text():
    entries = read_text(GAME, "pick peru; nonsense\r\n\r\n  ally Cigano # soon\rpick\0", LEXICON)
    assert [(entry.line, entry.text) for entry in entries] == [
        (1, "pick peru"),
        (1, "nonsense"),
        (3, "ally Cigano"),
        (4, "pick\ufffd"),
    ]


@pytest.mark.parametrize(
    ("within", "past", "reason"),
    [
        ("\n" * 20_000, "\n" * 20_001, "20000 characters"),
        ("pick peru\n" * 200, "pick peru;pick peru\n" * 101, "200 orders"),
        ("\n" + "#" * 500, "\n" + "#" * 501, "Line 2 is longer than 500"),
    ],
    ids=["characters", "orders", "line"],
)
def test_limits(within, past, reason):
    read(within)
    with pytest.raises(Refused, match=reason):
        read(past)


def test_writes_for_the_parser_and_for_people():
    action = attack(alone=True, escort={"siege": 2})
    assert write([action, Ally(player=1), Ally(player=4)], LEXICON).splitlines() == [
        "attack 4 brasil > colombia without leader with 2 siege",
        "ally Cigano",
        "ally seat-5",
    ]
    assert phrase(action, SPEAKER) == (
        "attack 4 Brasil → Colômbia without leader with 2 Siege engine"
    )


class Portuguese(NullTranslations):
    def gettext(self, message):
        return {
            Attack.syntax: "atacar {armies} {source} > {target} [até {until}] [sem líder ?alone]"
            " [com {escort}]",
            Pick.syntax: "escolher {lands}",
            Ally.syntax: "aliar {jogador}",
            syntax.ARROW_WORDS: "para|a",
            syntax.AND_WORDS: "e",
            "Territories": "Territórios",
        }.get(message, message)


@pytest.fixture
def portuguese(monkeypatch):
    def forget():
        for cached in (syntax.syntax_in, syntax.syntaxes_of, syntax.words):
            cached.cache_clear()

    catalogs = {"pt_BR": Portuguese()}
    monkeypatch.setitem(i18n.LANGUAGES, "pt_BR", "Português")
    monkeypatch.setattr(i18n, "translations", lambda code: catalogs.get(code, NullTranslations()))
    monkeypatch.setattr(speaker, "translations", i18n.translations)
    forget()
    yield
    forget()


def test_verbs_of_every_language_are_read(portuguese):
    assert read("atacar 4 Brasil para Colômbia ate 2; escolher peru e brasil; pick peru") == [
        attack(until=2),
        Pick(lands=["peru", "brasil"]),
        Pick(lands=["peru"]),
    ]
    assert write([attack(alone=True)], LEXICON, "pt_BR") == "atacar 4 brasil > colômbia sem líder"


def test_the_form_is_shown_in_the_language_of_the_reader(portuguese):
    (entry,) = read_text(GAME, "pick", LEXICON)
    assert Speaker("pt_BR").say(entry.reason).endswith("escolher TERRITÓRIOS")
    assert Speaker("en").say(entry.reason).endswith("pick TERRITORIES")


def test_a_translation_with_other_fields_is_passed_over(portuguese):
    assert write([Ally(player=1)], LEXICON, "pt_BR") == "ally Cigano"


def test_an_order_without_parts_is_shown_by_its_title():
    (leave,) = writer("day").commands("leave")
    assert phrase(leave, Speaker("pt_BR")) == "Sair da aliança"


def test_an_arrow_goes_to_the_part_that_has_one():
    """In Italian the part before it begins with "in", for which an arrow may stand."""
    game = bind("risk-got-dominion", {})
    view = game.view(game.setup(3, Effects.for_window(b"", "", 0)), REFEREE)
    [entry] = read_text(game, "proteggere withdraw > oldtown", game.lexicon(lambda: view))
    assert (entry.action.place, entry.action.refuge) == (None, "oldtown")


@pytest.mark.parametrize(
    "line", ["~~pick peru~~", "2. ~~pick peru~~.", "[s]pick peru[/s]", "\u0336".join("pick peru ")]
)
def test_a_line_that_is_struck_out_is_no_order(line):
    assert read(f"{line}\nattack 4 brasil > colombia") == [ATTACK]
