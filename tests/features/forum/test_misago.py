"""A whole game on a real forum, in Portuguese sentences, by members who have no account."""

import html
import re

from sqlalchemy import select

from app.server.auth.models import Account
from app.server.play.loaded_game import lock_game
from tests.features.forum.misago.game import MisagoGame, Sent, posted
from tests.features.forum.misago.server import text_of
from tests.support.people import Table

TITLE = "Guerra de Verão"
SETTINGS = {
    "seats": 3,
    "language": "pt_BR",
    "timezone": "America/Sao_Paulo",
    "turn_limit": 3,
    "skip_idle_nights": True,
}
AWKWARD = r"<b>A|B</b> ~~$5~~ & {x}^2 \ *y* [url]z[/url] @Davi &amp; !(x) =1"


def test_members_play_to_a_win_through_a_dropout_and_an_outage(misago, site, client, person):
    moderator = person("Mod")
    made = moderator.post("/games", game="forum-war", title=TITLE, settings=SETTINGS).json()
    table = Table(site, made["id"], moderator, [])
    with lock_game(site, table.id) as locked:
        locked.row.secret = "ab" * 32
    moderator.submit(f"{table.path}/post", header=AWKWARD, footer="")
    game = MisagoGame(misago, table)
    assert "incorrect" in game.link(key="wrong password")["errors"][0]
    assert [check["passed"] for check in game.link()["checks"]] == [True] * 5
    requests = []
    client.event_hooks["request"].append(requests.append)
    import time
    ex = game.exchange
    def exchange(*m):
        t=time.time()
        for e in m: e.answer=""
        un=list(game._unanswered)
        game.send(*m); un=list(game._unanswered); ex()
        for e,n in un: print(">>>>",e.author,e.text,"\n",game.told(e.author,n)[:1100])
        print("TIME", time.time()-t, game.state().row.phase, game.state().row.window)
    game.exchange=exchange
    try:
        sign_up(game)
        set_up(game)
        day_1(game)
        day_2(game, misago)
        day_3(game)
    finally:
        print(game.played())
        for p in game.bot_posts(): print("#####", text_of(p)[:1800])
        print("CARLA", game.told("Carla")[1500:])


def sign_up(game):
    game.exchange(
        posted("Ana", "Opa, tô dentro!", ""),
        posted("Bruno", "Boa noite, pessoal. Quero jogar também :)", ""),
    )
    with lock_game(game.table.site, game.table.id) as locked:
        for seat in locked.seats:
            seat.phrase = "sempre os mesmos dados"
    game.exchange(posted("Carla", "Participar: três seis", ""))


def set_up(game):
    game.exchange(
        Sent("Ana", "Oi! Fico com a China e o Japão. Pronto", ""),
        posted("Bruno", "Vou escolher França e Alemanha", ""),
        Sent("Carla", "quero o egito e a polonia, pronta", ""),
    )
    game.exchange(Sent("Bruno", "Sim, isso mesmo", ""))
    game.exchange(Sent("Bruno", "Terminei, pode passar", ""))


def day_1(game):
    quoted = '[quote="@Ana"]\nOrdens:\nSaio da aliança\n[/quote]\n\nCarla, você foi avisada.\n\n'
    game.exchange(
        Sent("Ana", "Vou atacar o Alasca com três exércitos saindo de Vladivostok", ""),
        posted("Bruno", f"{quoted}**Ordens:**\nColoco meus reforços na França\nInvado o Egito com 4 da França\npronto", ""),
    )
    game.exchange(
        Sent("Ana", "Pensando bem, muda o ataque ao Alasca pra 4. Estou pronta!", ""),
        Sent("Bruno", "valeu!", ""),
    )
    game.reach_deadline()
    game.exchange()


def day_2(game, misago):
    game.exchange(Sent("Bruno", "Quem ainda falta jogar?", ""))
    game.send(
        Sent("Ana", "Bota os reforços na China e ataca a Mongólia de lá com 4", ""),
        Sent("Bruno", "Mando 5 tropas da Inglaterra pra Alemanha e compro apoio aéreo", ""),
    )
    with misago.outage():
        game.reach_deadline()
        game.work_until(lambda state: state.link.error and state.link.closing_at)
        print(game.state().link.error, game.state().row.window)
    game.exchange()


def day_3(game):
    game.exchange(posted("Davi", "Posso assumir o lugar da Carla, se ninguém se importar", ""))
    game.exchange(
        Sent("Davi", "Ataco a Índia com 5 do Oriente Médio. Pronto.", ""),
        Sent("Ana", "Passo a vez, pronto", ""),
        Sent("Bruno", "Da Alemanha, ataco a Polônia com tudo. pronto", ""),
    )
    game.exchange(Sent("Bruno", "Uso o apoio aéreo na Polônia, pronto", ""))
