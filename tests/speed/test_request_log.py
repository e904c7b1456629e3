"""The log and the metrics."""

import json
import logging

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from app.server.logs import JsonFormatter
from app.server.metrics import serving_metrics
from app.server.outbox import enqueue
from app.server.play import signals
from app.server.play.faults import pause_on_error
from app.server.play.loaded_game import read_game
from tests.support.servers import free_port


def test_the_log_is_json_and_quotes_no_address_token_or_error(site, war, caplog, monkeypatch):
    def fail(game):
        raise ValueError(game.row.secret) from KeyError("hush")

    caplog.set_level(logging.DEBUG, "app")
    war.players[0].get(f"{war.path}/export", key="hush")
    monkeypatch.setitem(site.wiring.listeners, signals.window_opened, [fail])
    war.time_out()
    lines = [JsonFormatter().format(each) for each in caplog.records if each.name[:4] == "app."]
    request, batch, fault = map(json.loads, lines)
    assert "batch" in batch["message"]
    assert (request["route"], request["status"]) == ("/api/v1/games/{game_id}/export", 200)
    assert [error["type"] for error in fault["errors"]] == [
        "builtins.ValueError",
        "builtins.KeyError",
    ]
    assert fault["errors"][0]["stack"][-1].endswith(" fail")
    with read_game(war.site, war.id) as game:
        secrets = ("hush", war.players[0].token, game.row.secret)
    assert not any(secret in line for secret in secrets for line in lines)


@pytest.mark.both_databases
def test_metrics_report_lag_messages_faults_and_requests(new_table, site, clock, person):
    late, broken = new_table(), new_table()
    pause_on_error(site, broken.id, ValueError())
    with read_game(site, late.id) as game:
        clock.time = game.row.deadline
    with site.db.write() as session:
        enqueue(site, session, "test", {})
    clock.advance(seconds=42)
    person().page("/metrics", expect=404)
    site.config.metrics_port = free_port()
    with serving_metrics(site):
        text = httpx.get(f"http://127.0.0.1:{site.config.metrics_port}", trust_env=False).text
    samples = [each for family in text_string_to_metric_families(text) for each in family.samples]
    values = {each.name.removeprefix("warpost_"): each.value for each in samples}
    assert values["clock_lag_seconds"] == values["outbox_age_seconds"] == 42
    assert values["paused_games"] == values["faulty_games"] == values["running_games"] == 1
    routes = {each.labels["route"] for each in samples if "route" in each.labels}
    assert "/api/v1/games/{game_id}/start" in routes
    assert "/metrics" not in routes
