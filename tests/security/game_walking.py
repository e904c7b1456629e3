"""Asks the routes that depend on the game, in every game, with Bruno's secrets and with others.

A card's name is in the rules and on many pages, so no search for it would prove anything. Instead
each answer must be the same, byte for byte, whatever the secrets are.
"""

import re
from itertools import cycle, islice
from random import Random

from sqlalchemy import select

from app.bots import decide
from app.engine import Mode, Viewer
from app.games import catalogue
from app.referee.inputs import Stand
from app.server.play import seats
from app.server.play.loaded_game import lock_game
from app.server.play.models import StepRow, WindowRow
from app.server.play.steps import play
from tests.security import world
from tests.security.game_secrets import SECRETS_OF, Hand
from tests.security.walking import IS_WHOLE, LET_IN, LINK, ROLES, BaseWalk
from tests.support.bot_games import play_phases
from tests.support.moderating import moderate
from tests.support.people import seat_table

DORA, BRUNO = 1, 2
_PHASES, _MOST_PHASES = 4, 30
_SEATED = ("player", LINK)
_SAME_IN_EVERY_GAME = re.compile(
    r"/(blocks|report|proposals|claims?|seat-link|seat/|balance|letterhead|house-rules|practice"
    r"|identities|attendance|players|log|forum|push|settings|setup|rules|step|sandbox(/|$))"
    r"|^GET.*/sandboxes|^(?!GET).*/(talk|join|start|seat|leave|post|cards|deck|seen|moderat)"
)
"""They show nothing of a game's state, so `Walk` is enough. A new route is walked here too."""
_LISTS = """/ /games /moderate /notices /admin /api/v1/games /api/v1/moderation /api/v1/notices
/api/v1/admin/status"""


class GameWalk(BaseWalk):
    def __init__(self, site, client, person, snapshots, deals):
        super().__init__(site, person, snapshots)
        self.deals = deals
        self.tables = {key: _game_in_play(site, client, person, key) for key in catalogue()}
        opened = {table.id: world.open_by_link(table, DORA) for table in self.tables.values()}
        self.hold_links(client, {game_id: held for game_id, (_, held) in opened.items()})
        self.hide_secrets_of(
            self.tables.values(), [text for two in opened.values() for text in two]
        )
        for name, role in (("Ana", "player"), ("Dora", LINK)):
            self.texts[text := f"planted-for-{name}"] = [role]
            for table in self.tables.values():
                self.bruno.post(f"{table.path}/talk/{name}", text=text)
        self.phases = {table.id: world.stored(table, "window") for table in self.tables.values()}
        self.planted = snapshots.take()
        for table in self.tables.values():
            _change_secrets(table)
        self.other = snapshots.take()

    def questions(self, half):
        """Callers take turns at each route: in `half` 0 one with a seat or one without, and in 1
        one of the other kind."""
        routes = [each for each in world.every_route() if "game_id" in each]
        routes = [each for each in routes if not _SAME_IN_EVERY_GAME.search(each)]
        for turn, table in enumerate(self.tables.values()):
            for place, route in enumerate(routes):
                for role in ROLES if IS_WHOLE else self._caller(route, turn + place, half):
                    yield route, role, table
                    if route.endswith("/export"):
                        yield f"{route}?format=record", role, table
        for path in _LISTS.split():
            for role in ROLES if IS_WHOLE else ("player", "moderator", "administrator"):
                yield f"GET {path}", role, table

    def _caller(self, route, turn, half):
        """Nobody, if the route lets in no caller of the kind whose turn it is."""
        let_in, is_seated = LET_IN[self.rules[route][0]][0], turn % 2 == half
        roles = [role for role in ROLES if role in let_in and (role in _SEATED) == is_seated]
        return islice(cycle(roles), turn // 2, turn // 2 + 1)

    def faults(self, questions):
        questions, answers = list(questions), []
        keys = {table.id: key for key, table in self.tables.items()}
        for snapshot in (self.planted, self.other):
            self.snapshots.restore(snapshot)
            answers.append([self._answer(*question, snapshot) for question in questions])
        for (route, role, table), first, second in zip(questions, *answers, strict=True):
            where = f"{route} as {role} in {keys[table.id]}"
            for fault in self.breaches(route.partition("?")[0], role, *first):
                yield f"{where}: {fault}"
            # A case file replays its phase, and Bruno may have played a card that he now lacks.
            is_unplayable = route.endswith("case.toml") and second[0].status_code == 409
            if not is_unplayable and _shown(first[0]) != _shown(second[0]):
                yield f"{where}: depends on a secret"

    def _answer(self, route, role, table, snapshot):
        # A phase in a path is the last closed one, and in a body the open one.
        phase = self.phases[table.id]
        body = self.rules[route.partition("?")[0]][1].replace('"phase": 1', f'"phase": {phase}')
        parts = {"phase": phase - 1, "thread": "Bruno" if role in _SEATED else "public"}
        # A new sandbox makes up what its maker cannot see.
        self.deals.seed(0)
        return self.ask(self.people[role], route, table, snapshot, body, **parts)


def _shown(answer):
    return answer.status_code, answer.content


def _game_in_play(site, client, person, key):
    """Ana, Dora, who has no account, and Bruno, who has replaced a player."""
    table = seat_table(site, client, person, key, start=False, players=1)
    with lock_game(site, table.id) as game:
        seats.take_seat(game, "Dora")
    person("Replaced").post(f"{table.path}/seats")
    table.moderator.post(f"{table.path}/start")
    moderate(table, "replace", seat="Replaced", name="Bruno")
    table.moderator.put(f"{table.path}/forum", **world.FORUM, key=world.FORUM_KEY)
    play_phases(table, _PHASES)
    for _ in range(_MOST_PHASES):
        with lock_game(site, table.id) as game:
            assert game.players == ["Ana", "Dora", "Bruno"]
            if _give_secrets(game):
                return table
        play_phases(table, 1)
    raise AssertionError(f"Bruno never has secret orders in {key}")


def _give_secrets(game):
    """Return whether this is a phase in which he can give secret orders."""
    rules, state = game.rules, game.match.state
    sealed = _secret_orders(game, Mode.SEALED) if game.window.takes_orders else []
    standing = _secret_orders(game, Mode.STANDING)
    if not (sealed or (standing and game.window.live)):
        return False
    for hand in SECRETS_OF[rules.key](rules.settings, state, BRUNO).values():
        if isinstance(hand, Hand):
            hand.fill()
    game.row.state = rules.dump(state)
    if standing := _secret_orders(game, Mode.STANDING):
        play(game, Stand(BRUNO, standing))
    if sealed:
        game.seats[BRUNO].orders = [order.to_data() for order in sealed]
    return True


def _secret_orders(game, mode):
    rules, state, rng = game.rules, game.match.state, Random(0)

    def is_secret(order):
        return not any(rules.discloses(state, BRUNO, order, Viewer(n)) for n in range(BRUNO))

    drafts = (decide("random", rules, state, BRUNO, mode, rng) for _ in range(60))
    return next((each for each in drafts if each and all(map(is_secret, each))), [])


def _change_secrets(table):
    """In the state, in its past, in what only he was told, and in his orders."""
    with lock_game(table.site, table.id) as game:
        rules, session, seat = game.rules, game.session, game.seats[BRUNO]
        if rules.standing(game.match.state, BRUNO):
            play(game, Stand(BRUNO, []))
        state = game.match.state
        for name, change in SECRETS_OF[rules.key](rules.settings, state, BRUNO).items():
            before = rules.dump(state)
            change()
            game.row.state = rules.dump(state)
            assert game.row.state != before, f"{rules.key} has no {name} to change"
        for window in session.scalars(select(WindowRow).filter_by(game_id=game.id)):
            if window.checkpoint:
                past = rules.load(window.checkpoint)
                for change in SECRETS_OF[rules.key](rules.settings, past, BRUNO).values():
                    change()
                window.checkpoint = rules.dump(past)
        for step in session.scalars(select(StepRow).filter_by(game_id=game.id)):
            step.events = [event for event in step.events if event["to"] != [BRUNO]]
        seat.orders, seat.idle = seat.orders and [], seat.awaited and not seat.idle
