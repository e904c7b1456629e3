"""A client that openapi-python-client makes from /openapi.json plays a turn."""

import json
import re
import subprocess
import sys
from importlib import import_module

import httpx
import pytest

from app.resources import ROOT

PACKAGE = "warpost_client"


@pytest.fixture
def generated(client, tmp_path, monkeypatch):
    """Generates the client, with the configuration that the manual gives, and imports from it."""
    document = client.get("/openapi.json").json()
    manual = (ROOT / "docs" / "api.md").read_text("utf-8")
    config = re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1]
    (tmp_path / "client.yaml").write_text(config + "post_hooks: []\n")
    (tmp_path / "openapi.json").write_text(json.dumps(document))
    options = f"--path openapi.json --config client.yaml --meta none --output-path {PACKAGE}"
    command = [sys.executable, "-m", "openapi_python_client", "generate", "--fail-on-warning"]
    done = subprocess.run(
        [*command, *options.split()], cwd=tmp_path, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout + done.stderr
    calls = list((tmp_path / PACKAGE).glob("api/*/[a-z]*.py"))
    assert len(calls) == sum(len(methods) for methods in document["paths"].values())

    def load(name):
        """A call's module by the name of its route function, or any other by its own."""
        found = [each for each in calls if each.stem.startswith(f"{name}_api_v1_")]
        module = f"api.{found[0].parent.name}.{found[0].stem}" if found else name
        return import_module(f"{PACKAGE}.{module}")

    monkeypatch.syspath_prepend(tmp_path)
    yield load
    for name in [name for name in sys.modules if name.partition(".")[0] == PACKAGE]:
        del sys.modules[name]


def test_a_generated_client_plays_a_turn(generated, client):
    models, clients = generated("models"), generated("client")

    def relay(request):
        answer = client.request(
            request.method, str(request.url), headers=dict(request.headers), content=request.read()
        )
        kind = {"Content-Type": answer.headers.get("Content-Type", "")}
        return httpx.Response(answer.status_code, headers=kind, content=answer.content)

    options = {
        "base_url": "http://testserver",
        "httpx_args": {"transport": httpx.MockTransport(relay)},
    }

    def call(who, name, *path, **arguments):
        answer = generated(name).sync_detailed(*path, client=who, **arguments)
        assert answer.status_code < 300, answer.content
        return answer.parsed

    def sign_up(name):
        visitor, login = clients.Client(**options), {"name": name, "password": "a long password"}
        call(visitor, "sign_up", body=models.Login(**login))
        token = call(visitor, "make_token", body=models.TokenRequest(**login)).token
        return clients.AuthenticatedClient(token=token, **options)

    players = [sign_up("Ana"), sign_up("Bruno")]
    new = models.NewGame.from_dict({"game": "forum-war", "title": "War", "settings": {"seats": 2}})
    game = call(sign_up("Mod"), "create", body=new)
    for who in players:
        call(who, "join", game.id, body=models.Joining(invite=game.invite))

    def close_with(orders_of):
        for who in players:
            seen = call(who, "read_game", game.id)
            orders = orders_of(seen, call(who, "read_offers", game.id))
            body = models.Sealed(phase=seen.phase.id, orders=orders, ready=True)
            assert call(who, "put_orders", game.id, body=body).ready

    chosen = {}

    def deploy(seen, offers):
        offer = next(each for each in offers if each.verb == "deploy")
        assert isinstance(offer, models.OfferOut) and offer.mode is models.Mode.SEALED
        field = offer.fields[0]
        choice = offer.branches[0][field.name]
        assert isinstance(choice, models.OneOfChoice) and field.kind == "territory"
        place = choice.values[-1]
        territory = seen.territories[place]
        assert isinstance(territory, models.TerritoryOut) and territory.owner == seen.me.name
        assert isinstance(seen.me.war_points, int) and isinstance(seen.me.objective, str)
        chosen[seen.me.seat] = (place, territory.armies)
        return [{"verb": offer.verb, field.name: place}]

    while (before := call(players[0], "read_game", game.id)).phase.name == "setup":
        close_with(lambda seen, offers: [])
    close_with(deploy)

    after = call(players[0], "read_game", game.id)
    events = call(players[0], "read_events", game.id, after=before.last_event)
    assert after.phase.id > before.phase.id
    deployed = [
        models.ForumWarDeployedEvent.from_dict(event.data.to_dict())
        for event in events
        if event.kind == "deployed" and event.phase == before.phase.id
    ]
    assert sorted(each.seat for each in deployed) == [0, 1]
    for each in deployed:
        place, armies = chosen[each.seat]
        assert (each.territory, after.territories[place].armies) == (place, armies + each.armies)
