"""The log and the metrics."""

import json
import logging

import httpx
import pytest
from prometheus_client.parser import text_string_to_metric_families

from app.logs import JsonFormatter
from app.metrics import serving_metrics
from app.play import signals
from app.play.advancing import flag
from app.play.outbox import enqueue
from app.play.room import reading
from tests.support.servers import free_port


def test_the_log_is_json_and_quotes_no_address_token_or_error(war, caplog, monkeypatch):
    def fail(room):
        raise ValueError(room.row.secret) from KeyError("hush")

    caplog.set_level(logging.DEBUG, "app")
    war.players[0].get(f"{war.path}/export", key="hush")
    monkeypatch.setattr(signals.turned, "_listeners", [fail])
    war.time_out()
    lines = [JsonFormatter().format(each) for each in caplog.records if each.name[:4] == "app."]
    request, fault = map(json.loads, lines)
    assert (request["route"], request["status"]) == ("/api/v1/games/{game_id}/export", 200)
    assert [error["type"] for error in fault["errors"]] == [
        "builtins.ValueError",
        "builtins.KeyError",
    ]
    assert fault["errors"][0]["stack"][-1].endswith(" fail")
    with reading(war.site, war.id) as room:
        secrets = ("hush", war.players[0].token, room.row.secret)
    assert not any(secret in line for secret in secrets for line in lines)


@pytest.mark.both_databases
def test_metrics_tell_of_lag_letters_faults_and_requests(new_table, site, clock, person):
    late, broken = new_table(), new_table()
    flag(site, broken.id, ValueError())
    with reading(site, late.id) as room:
        clock.time = room.row.deadline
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
