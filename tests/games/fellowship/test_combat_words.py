"""The orders of combat, as players say them."""

from functools import cache

import pytest

from app.engine import Mode
from app.games import bind
from app.referee.inputs import Act, Edit
from app.referee.match import Match
from scripts.phrase_positions import Writer
from tests.games.fellowship.samples import PLAYERS


def _card(name, kind, *tags, **numbers):
    return {"name": name, "type": kind, "tags": list(tags), **numbers}


CARDS = [
    _card("Aragorn", "character", prowess=6, body=9, home_sites=["ettenmoors"]),
    _card("Legolas", "character", prowess=5, body=8),
    _card("Gimli", "character", prowess=4, body=8),
    _card("Huorn", "hazard", "creature", attack={"prowess": 10}, keying=["w", "R"]),
    _card("Despair", "hazard"),
    _card("Dodge", "resource", "short"),
]
POSITION = {
    "step": "hazards",
    "encounter": {"company": "ring", "path": ["rhudaur"]},
    "companies": {"ring": {"site": "ettenmoors", "members": ["Aragorn", "Legolas", "Gimli"]}},
    "seats": {PLAYERS[0]: {"hand": ["Dodge"]}, PLAYERS[2]: {"hand": ["Huorn", "Despair"]}},
}
ATTACKED = [(2, "hazard huorn")]
MOMENTS = {
    "hazards": (2, Mode.LIVE, []),
    "attacking": (2, Mode.LIVE, ATTACKED),
    "defence": (0, Mode.LIVE, [*ATTACKED, (2, "done"), (1, "done")]),
    "standing": (0, Mode.STANDING, []),
}
BOOST = "modify prowess 2 on legolas by dodge"
SENTENCES = {
    "hazards": {
        "hazard huorn": ["I attack with Huorn", "Ataco com Huorn", "Ataco con Huorn"],
        "hazard huorn keyed wilderness": [
            "I play Huorn keyed to Wilderness",
            "Jogo Huorn vinculado a Ermos",
            "Juego Huorn vinculado a Tierra salvaje",
            "Gioco Huorn legato a Terre selvagge",
        ],
        "hazard huorn against legolas": [
            "I play Huorn against Legolas",
            "I play Huorn on Legolas",
            "Jogo Huorn contra Legolas",
            "Gioco Huorn contro Legolas",
        ],
        "hazard despair on legolas": ["I play Despair against Legolas"],
    },
    "attacking": {
        "watch": [
            "I want to see the results",
            "Quero ver os resultados",
            "Quiero ver los resultados",
            "Voglio vedere i risultati",
        ],
        "modify strikes 1": ["I add 1 to strikes"],
    },
    "defence": {
        "fight": ["I fight", "We fight!", "I defend", "Eu luto", "Luchamos", "Combattiamo"],
        "face legolas": [
            "Legolas faces the strike",
            "I defend with Legolas",
            "I fight with Legolas",
            "Legolas enfrenta o golpe",
            "Defendo com Legolas",
            "Legolas afronta el golpe",
            "Legolas affronta il colpo",
        ],
        "face legolas untapped with gimli; fight": [
            "Legolas faces the strike untapped, supported by Gimli. I fight.",
            "Legolas enfrenta o golpe desvirado, apoiado por Gimli. Eu luto.",
            "Legolas afronta el golpe enderezado, apoyado por Gimli. Luchamos.",
            "Legolas affronta il colpo stappato, sostenuto da Gimli. Combattiamo.",
        ],
        "spare aragorn": ["I spare Aragorn", "Poupo Aragorn", "Aparto a Aragorn"],
        BOOST: [
            "I add +2 prowess to Legolas with Dodge",
            "I give Legolas +2 prowess from Dodge",
            "+2 prowess to Legolas from Dodge",
            "+2 de perícia para Legolas com Dodge",
            "Dou +2 de perícia a Legolas com Dodge",
            "Doy +2 de poder a Legolas con Dodge",
            "Aggiungo +2 di prodezza a Legolas con Dodge",
        ],
        "modify prowess -2 by dodge": [
            "I add -2 prowess with Dodge",
            "I give −2 prowess from Dodge",
        ],
        "modify cancellation by dodge": [
            "I cancel the attack with Dodge",
            "Cancelo o ataque com Dodge",
            "Cancelo el ataque con Dodge",
            "Annullo l'attacco con Dodge",
        ],
        None: [
            "I won't fight",
            "Should I fight?",
            "If Legolas is wounded, I fight",
            "Não luto",
            "-2 prowess from Dodge",
        ],
    },
    "standing": {
        "pass defence": ["I pass the defence", "Passo a defesa"],
        "prefer refill-resources": [
            "I prefer refilling my hand with resources",
            "Prefiro mão completada com recursos",
        ],
    },
}


@cache
def writer(moment):
    seat, mode, played = MOMENTS[moment]
    game = bind("fellowship", {"cards": CARDS})
    match, _ = Match.deal(game, 3, bytes(32), "", Edit(POSITION, PLAYERS))
    for who, text in played:
        match.step(Act(who, *Writer(match, PLAYERS, who, Mode.LIVE).commands(text)))
    return Writer(match, PLAYERS, seat, mode)


@pytest.mark.parametrize(
    ("moment", "text", "meant"),
    [
        (moment, text, meant)
        for moment, said in SENTENCES.items()
        for meant, texts in said.items()
        for text in texts
    ],
)
def test_a_sentence_is_read(moment, text, meant):
    who = writer(moment)
    assert (who.send(text) or None) == (meant and who.commands(meant))
