"""The orders of companies, in plain words and in each language."""

from functools import cache

import pytest

from app.engine import Mode
from app.games import bind
from app.referee.inputs import Edit
from app.referee.match import Match
from scripts.phrase_positions import Writer
from tests.games.fellowship.samples import PLAYERS


def card(name, kind, *tags, **numbers):
    return {"name": name, "type": kind, "tags": list(tags), **numbers}


CARDS = [
    card("Aragorn", "character", mind=9, direct_influence=3),
    card("Legolas", "character", mind=6, direct_influence=2),
    card("Bergil", "character", mind=2),
    card("Halbarad", "character", mind=1),
    card("Glamdring", "resource", "item", item="minor"),
    card("Orcrist", "resource", "item", item="major"),
    card("Barahir", "resource", "item", item="gold-ring"),
    card("Narya", "resource", "item", item="gold-ring"),
    card("Lossoth", "resource", "faction", influence_needed=9, playable_at=["bree"]),
]
RING = {"card": "The One Ring {resource unique item TW-347}", "on": "bergil"}
MEMBERS = ["Aragorn", "Legolas", "Bergil", RING, {"card": "Orcrist", "on": "aragorn"}]
MOMENTS = {
    "haven": ("organization", "rivendell"),
    "site": ("site", "bree"),
    "doom": ("site", "mount-doom"),
}
SENTENCES = {
    "haven": {
        "recruit halbarad": [
            "I recruit Halbarad",
            "Recruto Halbarad",
            "Recluto a Halbarad",
            "Recluto Halbarad",
        ],
        "recruit halbarad under aragorn": [
            "I recruit Halbarad as a follower of Aragorn",
            "Recruto Halbarad como seguidor de Aragorn",
            "Recluto a Halbarad como seguidor de Aragorn",
            "Recluto Halbarad come seguace di Aragorn",
        ],
        "follow bergil under legolas": [
            "Bergil follows Legolas",
            "Bergil segue Legolas",
            "Bergil sigue a Legolas",
            "I make Bergil a follower of Legolas",
        ],
        "dismiss legolas": [
            "I dismiss Legolas",
            "I discard Legolas",
            "Dispenso Legolas",
            "Despido a Legolas",
            "Congedo Legolas",
        ],
        "give orcrist to legolas": [
            "I give Orcrist to Legolas",
            "I transfer Orcrist to Legolas",
            "I pass Orcrist to Legolas",
            "Dou Orcrist para Legolas",
            "Doy Orcrist a Legolas",
            "Consegno Orcrist a Legolas",
        ],
        "give orcrist to legolas with bergil": ["I give Orcrist to Legolas, helped by Bergil"],
        "deposit orcrist": ["I deposit Orcrist", "Custodio Orcrist", "Custodisco Orcrist"],
        "store orcrist": ["I store Orcrist", "Armazeno Orcrist", "Almaceno Orcrist"],
        "check bergil": [
            "Bergil makes a corruption check",
            "I make a corruption check for Bergil",
            "Bergil faz um teste de corrupção",
            "Bergil hace un chequeo de corrupción",
            "Bergil fa una prova di corruzione",
        ],
        "check bergil -2 with legolas": [
            "Bergil makes a corruption check at -2, helped by Legolas",
            "Bergil faz um teste de corrupção com -2, ajudado por Legolas",
            "Bergil hace un chequeo de corrupción con -2, ayudado por Legolas",
            "Bergil fa una prova di corruzione con -2, aiutato da Legolas",
        ],
        "forfeit narya": ["I forfeit Narya", "Sacrifico Narya"],
        "move ring to ettenmoors": ["We travel to Ettenmoors"],
        None: [
            "I won't give Orcrist to Legolas",
            "Should Bergil make a corruption check?",
            "Não recruto Halbarad",
        ],
    },
    "site": {
        "equip glamdring on aragorn": [
            "I equip Aragorn with Glamdring",
            "Equipo Aragorn com Glamdring",
            "Equipo a Aragorn con Glamdring",
            "Equipaggio Aragorn con Glamdring",
        ],
        "play glamdring on aragorn": ["I play Glamdring on Aragorn", "Jogo Glamdring em Aragorn"],
        "influence lossoth": ["I try to influence the Lossoth", "Influencio Lossoth"],
        "influence lossoth with legolas": [
            "I influence the Lossoth with Legolas",
            "Legolas influences the Lossoth",
            "Influencio Lossoth com Legolas",
            "Influyo en Lossoth con Legolas",
            "Influenzo Lossoth con Legolas",
        ],
    },
    "doom": {
        "claim": [
            "I claim the victory",
            "Reivindico a vitória",
            "Reclamo la victoria",
            "Reclamo la vittoria",
        ],
    },
}


@cache
def writer(moment):
    step, site = MOMENTS[moment]
    position = {
        "step": step,
        "companies": {"ring": {"site": site, "members": MEMBERS, "entered": [site]}},
        "seats": {PLAYERS[0]: {"hand": ["Halbarad", "Glamdring", "Lossoth", "Narya", "Barahir"]}},
    }
    game = bind("fellowship", {"cards": CARDS})
    match, _ = Match.deal(game, 3, bytes(32), "", Edit(position, PLAYERS))
    return Writer(match, PLAYERS, 0, Mode.LIVE)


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
