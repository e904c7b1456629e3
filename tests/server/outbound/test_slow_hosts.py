"""A call has a limit on its whole time, and a host that keeps timing out is left alone."""

import threading

import httpcore
import httpx
import pytest

from app.server import outbound
from app.server.outbound.lookups import look_up
from tests.support.networks import MockNetwork
from tests.support.relays import dripping

STARTS = {
    "headers": ("http", b"HTTP/1.1 200 OK\r\nX: "),
    "body": ("http", b"HTTP/1.1 200 OK\r\nContent-Length: 99999\r\n\r\n"),
    "handshake": ("https", b"\x16\x03\x03\x3f\xff"),
}


def get(site, url, **limits):
    with outbound.client(site, **limits) as http:
        return http.get(url)


@pytest.mark.parametrize("part", STARTS)
def test_dripped_bytes_do_not_keep_a_call_alive(site, part):
    site.parts[outbound.OutboundSettings] = outbound.OutboundSettings(allowed_networks="127.0.0.1")
    scheme, start = STARTS[part]
    with dripping(start) as (port, _), pytest.raises(httpx.TimeoutException):
        get(site, f"{scheme}://127.0.0.1:{port}/", seconds=0.3)


def test_names_that_hang_delay_no_other():
    may_answer, asked = threading.Event(), []

    def resolve(host):
        asked.append(host)
        assert host == "quick.test" or may_answer.wait()
        return ["192.0.2.1"]

    try:
        for number in [*range(20)] * 2:
            with pytest.raises(TimeoutError):
                look_up(f"slow{number}.test", 0, resolve)
        assert look_up("quick.test", 60, resolve) == ["192.0.2.1"]
        assert len(asked) == len(set(asked))
    finally:
        may_answer.set()


def test_a_host_is_backed_off_after_two_timeouts_until_it_answers(site, clock):
    network = MockNetwork(site)
    network.names["sick.test"] = ["93.184.216.34"]
    network.answers = [httpcore.ConnectTimeout()] * 3

    def calls_made(tries):
        network.connections.clear()
        for _ in range(tries):
            with pytest.raises(httpx.ConnectTimeout):
                get(site, "https://sick.test/")
        return len(network.connections)

    assert calls_made(5) == 2
    clock.advance(seconds=15)
    assert calls_made(5) == 1
    assert get(site, "https://sick.test:8443/").text == "ok"
    clock.advance(seconds=29)
    assert calls_made(1) == 0
    clock.advance(seconds=1)
    assert [get(site, "https://sick.test/").text for _ in range(3)] == ["ok"] * 3
