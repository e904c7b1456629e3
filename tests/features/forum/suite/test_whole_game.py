"""A whole game on a real forum, in Portuguese sentences, by members who have no account."""

import html
import re

from sqlalchemy import select

from app.server.auth.models import LINK_ONLY, Account
from app.server.play.loaded_game import lock_game
from tests.features.forum.suite.game import ForumGame, Sent, posted
from tests.support.people import Table

STAND_INS = ()
TITLE = "Guerra de Verão"
SETTINGS = {
    "seats": 3,
    "language": "pt_BR",
    "timezone": "America/Sao_Paulo",
    "turn_limit": 3,
    "skip_idle_nights": True,
}
AWKWARD = r"<b>A|B</b> ~~$5~~ & {x}^2 \ *y* [url]z[/url] @Warbot &amp; !(x) =1"
READY = "Você marcou “pronto”"

PLAYED = [
    [["pick china japao"], ["pick franca alemanha"], ["pick egito polonia"]],
    [["attack vladivostok alasca 4"], ["move inglaterra alemanha 7"], []],
    [["move vladivostok japao 2"], ["attack alemanha polonia 7", "buy air-support"], []],
    [[], ["use air-support 1"], []],
    [[], ["attack inglaterra suecia 8"], ["attack oriente-medio india 6"]],
]
THREAD = [
    ("first post", "Classificação"),
    ("sign-up", "inscrições abertas"),
    ("report", "A partida começou."),
    ("report", "Preparação terminou."),
    ("report", "Dia 1 terminou."),
    ("call", "Procura-se um substituto para Carla."),
    ("report", "Dia 2 terminou."),
    ("end of the call", "Davi assume a vaga de Carla."),
    ("report", "Noite 2 terminou."),
    ("report", "Bruno vence"),
]
"""All that the bot may post: no answer to anybody is among it."""
OBJECTIVES = {
    "Ana": "Controlar Europa e América do Sul",
    "Bruno": "Controlar América do Norte e América do Sul",
    "Davi": "Controlar 20 territórios",
}


def test_members_play_to_a_win_through_a_dropout_and_an_outage(forum, faults, site, client, person):
    moderator = person("Mod")
    made = moderator.post("/games", game="forum-war", title=TITLE, settings=SETTINGS).json()
    table = Table(site, made["id"], moderator, [])
    with lock_game(site, table.id) as locked:
        locked.row.secret = "ab" * 32
    moderator.submit(f"{table.path}/post", header=AWKWARD, footer="")
    game = ForumGame(forum, table)
    refused = game.link(key="wrong password")
    assert refused["errors"] and not refused["active"]
    state = game.link()
    assert state["active"] and not state["errors"], state
    requests = []
    client.event_hooks["request"].append(requests.append)

    sign_up(game)
    pick_territories(game)
    play_day_1(game)
    play_day_2_through_an_outage(game, faults)
    replace_carla(game)
    play_day_3(game)

    assert requests == [], "after linking, nobody used the site"
    with site.db.read() as session:
        # Each seat link has a row of its own, with no name and no way to log in.
        accounts = select(Account.name).where(Account.status != LINK_ONLY)
        assert session.scalars(accounts).all() == ["Mod"]
    seats = [(forum.roles_in(seat.name), seat.account_id, seat.bot) for seat in game.state().seats]
    assert seats == [(name, None, None) for name in OBJECTIVES]
    assert table.read()["status"] == "finished" and len(requests) == 1
    assert game.played() == PLAYED
    check_thread(game)
    for name, objective in OBJECTIVES.items():
        told = game.told(name)
        assert [each for each in OBJECTIVES.values() if each in told] == [objective]
        assert "Recusadas" not in told


def sign_up(game):
    game.settle()
    game.exchange(
        posted("Ana", "Opa, tô dentro!", "Você joga como Ana"),
        posted("Bruno", "Boa noite, pessoal. Quero jogar também :)", "Você joga como Bruno"),
    )
    with lock_game(game.table.site, game.table.id) as locked:
        for seat in locked.seats:
            seat.phrase = "sempre os mesmos dados"
    game.exchange(posted("Carla", "Participar: três seis", "Seu objetivo"))


def pick_territories(game):
    """The capitals are Vladivostok, England and the Middle East."""
    game.exchange(
        Sent("Ana", "Oi! Fico com a China e o Japão. Pronto", "Escolho China e Japão"),
        posted("Bruno", "Vou escolher França e Alemanha", "Devo aceitar como ordens suas?"),
        Sent("Carla", "quero o egito e a polonia, pronta", "Escolho Egito e Polônia"),
    )
    assert not game.state().seats[1].orders
    game.exchange(
        Sent("Bruno", "Sim, isso mesmo", "Suas ordens\nEscolho França e Alemanha"),
        Sent("Bruno", "tô pronto", READY),
    )


def play_day_1(game):
    """From here on, Carla writes nothing."""
    quoted = '[quote="@Ana"]\nOrdens:\nSaio da aliança\n[/quote]\n\nCarla, você foi avisada.\n\n'
    orders = "**Ordens:**\nMando 7 tropas da Inglaterra pra Alemanha\npronto"
    game.exchange(
        Sent("Ana", "Vou atacar o Alasca com três exércitos saindo de Vladivostok", "com 3"),
        posted("Bruno", quoted + orders, "Movo 7 exércitos de Inglaterra para Alemanha"),
        Sent("Ana", "Pensando bem, muda o ataque ao Alasca pra 4. Estou pronta!", "com 4"),
        Sent("Bruno", "valeu!", "nada mudou"),
        Sent("Ana", "Quem ainda falta jogar?", "Ainda esperamos por: Carla."),
    )
    game.reach_deadline()
    game.exchange()
    assert "Você perdeu um turno" in game.told("Carla")


def play_day_2_through_an_outage(game, faults):
    game.send(
        Sent("Ana", "desloca duas unidades de vladivostok até o japao pfv", "para Japão"),
        Sent("Bruno", "Da Alemanha, invado a Polônia com tudo", "Ataco Polônia com 7"),
        Sent("Bruno", "Ah, e me vê um apoio aéreo", "Compro Apoio Aéreo"),
        Sent("Bruno", "Terminei, pode passar", "retirar todas as suas ordens?"),
    )
    window = game.state().row.window
    faults.is_down = True
    game.reach_deadline()
    game.work_until(lambda state: state.link.error and state.link.closing_at)
    assert game.state().row.window == window
    faults.is_down = False
    game.exchange()


def replace_carla(game):
    offer = "Posso assumir o lugar da Carla, se ninguém se importar"
    game.exchange(
        posted("Davi", offer, "Você joga como Davi"),
        Sent("Bruno", "Uso o apoio aéreo na Polônia, pronto", "Uso Apoio Aéreo na batalha 1"),
    )
    assert "a sua vaga passou para outro jogador" in game.told("Carla")


def play_day_3(game):
    """Misago refuses a message as short as "sim", so Bruno pads it as the bot says."""
    question = "“obrigado”" if game.forum.kind == "misago" else "Devo aceitar"
    game.exchange(
        Sent("Davi", "Do Oriente Médio, 6 exércitos partem pra cima da Índia. Pronto.", "Índia"),
        Sent("Ana", "Passo a vez, pronto", READY),
        posted("Bruno", "Chegou a hora: ataco a Suécia com 8 da Inglaterra", question),
    )
    game.exchange(
        Sent("Bruno", "sim obrigado", "Suas ordens\nAtaco Suécia com 8"),
        Sent("Bruno", "Pronto!", READY),
    )


def check_thread(game):
    posts = game.forum.posted()
    texts = [post.text for post in posts]
    assert len(texts) == len(THREAD), texts
    for post, (kind, words) in zip(posts, THREAD, strict=True):
        assert words in post.text and post.is_edited == (kind == "first post"), post.text
        assert "Seu objetivo" not in post.text and "/seat/" not in post.source
        if kind == "report" and game.forum.kind in ("misago", "nodebb"):
            check_rendering(game.forum, post)
    for name, objective in OBJECTIVES.items():
        assert re.search(f"{name}.*{objective}", texts[-1])
    assert f"{game.table.path}/history" in posts[-1].source


def check_rendering(forum, post):
    """These forums give each post as the HTML that members see."""
    assert AWKWARD in post.text and "@Warbot" not in post.source
    [address] = re.findall(r'<img[^>]* src="([^"]+)"', post.source)
    image = forum.download(html.unescape(address))
    assert image.startswith(b"\x89PNG") and len(image) > 20_000
