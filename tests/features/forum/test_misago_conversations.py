"""Conversations, mentions and the first post on a real Misago."""

from sqlalchemy import select

from app.features.forum.models import Member as Seated
from app.server.play.loaded_game import read_game
from tests.features.forum.misago.server import BOT, MEMBERS, PRIVATE, Member, by_bot, text_of
from tests.features.forum.suite.forums import RealForum
from tests.features.forum.suite.game import ForumGame
from tests.support.moderating import moderate


def change(member, path, operation, what, value):
    proof = {"X-CSRFToken": member.http.cookies["csrftoken"]}
    body = [{"op": operation, "path": what, "value": value}]
    answer = member.http.patch(path, json=body, headers=proof)
    assert answer.is_success, answer.text


def conversation_of(table, name):
    with read_game(table.site, table.id) as game:
        return game.session.scalar(select(Seated.conversation).filter_by(name=name))


def said_to(member, place):
    return "\n".join(map(text_of, by_bot(member.posts(f"{PRIVATE}{place}/posts/"))))


def test_groups_leavers_and_the_first_post(misago, new_table):
    table = new_table(players=0, start=False, seats=3)
    game = ForumGame(forum := RealForum(misago.new_thread()), table)
    forum.close()
    bot, ana, bruno, carla = (Member(misago, name) for name in (BOT, *MEMBERS[:3]))
    path, thread = game.path, f"/api/threads/{forum.link['address'].split('/')[-2]}/posts/"
    assert game.link()["active"]
    for member in (ana, bruno, carla):
        table.moderator.post(f"{path}/members", name=member.name.lower())

    def first_post():
        return carla.posts(thread)[1]

    game.work_until(lambda state: not state.unsent and first_post()["edits"])
    moderate(table, "resolve")
    game.work_until(lambda state: not state.unsent and "Day 1" in text_of(first_post()))
    _, first, *others = carla.posts(thread)
    assert "Standings" in text_of(first) and len(first["attachments"]) == 1
    assert not any(post["edits"] for post in others)
    assert 'data-quote="@Ana"' in others[-1]["content"]
    assert "Commitment" in others[-1]["content"].partition("spoiler-body")[2]

    # Only its owner can add to a conversation: here, someone who is logged in as the bot.
    old = conversation_of(table, "Ana")
    secrets = said_to(ana, old)
    change(bot, f"{PRIVATE}{old}/", "add", "participants", "Bruno")
    ana.send(f"{PRIVATE}{old}/posts/", post="Orders:\nally Carla")
    left = conversation_of(table, "Carla")
    change(
        carla,
        f"{PRIVATE}{left}/",
        "remove",
        "participants",
        carla.http.get("/api/auth/").json()["id"],
    )
    group = bruno.send(PRIVATE, to=[BOT, "Ana"], title="Our plans", post="Orders:\nally Ana")["id"]

    def have_moved(state):
        now = [conversation_of(table, name) for name in ("Ana", "Carla")]
        return not state.unsent and not {None, old, left} & set(now)

    game.work_until(have_moved)
    assert said_to(ana, old) == secrets and not said_to(bruno, group)
    for member in (ana, carla):
        assert "objective" in said_to(member, conversation_of(table, member.name))
    for member in (ana, bruno):
        assert "others can read" in said_to(member, conversation_of(table, member.name))
    with read_game(table.site, table.id) as game:
        assert not any(seat.orders for seat in game.seats)
