"""Every address here is text given to mocks. The fixture makes a real socket an error."""

import gzip
import socket
from datetime import UTC, datetime
from types import SimpleNamespace

import httpcore
import httpx
import pytest

from app.engine import Invalid
from app.i18n import msg
from app.server import outbound
from app.server.outbound import Blocked, OutboundSettings
from app.server.site import Site
from app.settings import Config
from tests.support.networks import OK, MockNetwork

PUBLIC = "93.184.216.34"
PRIVATE = """
127.0.0.1 127.8.9.10 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.10.10 100.64.0.1 192.0.0.192
198.18.0.1 224.0.0.1 255.255.255.255 :: ::1 fe80::1 fc00::1 fec0::1 ff02::1 ::ffff:10.0.0.1
::10.0.0.1 64:ff9b::a00:1 64:ff9b:1::1 2002:a00:1:: 2001::1
"""


@pytest.fixture
def mocked(monkeypatch):
    def refuse(*args, **kwargs):
        pytest.fail("the real network was used")

    for name in ("getaddrinfo", "create_connection"):
        monkeypatch.setattr(socket, name, refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)
    site = Site(Config(), None, wiring=None)
    network = MockNetwork(site)
    network.names["forum.test"] = [PUBLIC]

    def get(url="http://forum.test/", **limits):
        with outbound.client(site, **limits) as http:
            return http.get(url, follow_redirects=True)

    return SimpleNamespace(site=site, network=network, get=get)


def redirect(to):
    head = f"HTTP/1.1 302 Found\r\nLocation: {to}\r\nConnection: close\r\nContent-Length: 0"
    return f"{head}\r\n\r\n".encode()


@pytest.mark.parametrize("address", PRIVATE.split())
def test_a_private_address_is_not_called_by_number_name_or_redirect(mocked, address):
    url = f"http://[{address}]/" if ":" in address else f"http://{address}/"
    mocked.network.names["inner.test"] = [address]
    mocked.network.answers = [redirect(url)]
    for each in (url, "https://inner.test/", "http://forum.test/"):
        with pytest.raises(Blocked):
            mocked.get(each)
    assert mocked.network.connections == [PUBLIC]
    with pytest.raises(Invalid, match="private network"):
        outbound.checked_url(mocked.site, url, msg("Address"))


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:220:1::1", "64:ff9b::5db8:d822"])
def test_a_public_address_is_called_by_the_number_that_was_checked(mocked, address):
    mocked.network.names["forum.test"] = ["10.0.0.1", address]
    assert mocked.get("https://forum.test/").text == "ok"
    assert mocked.network.connections == [address]


def test_a_name_that_turns_private_is_not_followed(mocked):
    mocked.network.names["forum.test"] = iter([[PUBLIC], ["10.0.0.1"]]).__next__
    mocked.network.answers = [redirect("/again")]
    with pytest.raises(Blocked):
        mocked.get()
    assert mocked.network.connections == [PUBLIC]


def test_the_operator_allows_just_the_networks_named(mocked, monkeypatch):
    monkeypatch.setenv("WARPOST_ALLOWED_NETWORKS", "10.1.0.0/16, fc00::1")
    mocked.site.parts[OutboundSettings] = OutboundSettings()
    assert mocked.get("http://10.1.2.3/").text == mocked.get("http://[fc00::1]/").text == "ok"
    with pytest.raises(Blocked):
        mocked.get("http://10.2.0.1/")


def test_a_proxy_in_the_environment_is_not_used(mocked, monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "http://proxy.test:3128")
    mocked.get()
    assert mocked.network.connections == [PUBLIC]


def test_the_next_address_is_tried_when_one_is_down(mocked):
    mocked.network.names["forum.test"] = ["2606:2800:220:1::1", PUBLIC]
    mocked.network.answers = [httpcore.ConnectError(), OK]
    assert mocked.get().text == "ok"


def test_an_answer_that_drips_runs_out_of_time(mocked):
    mocked.network.seconds_a_read = 1
    mocked.network.answers = [[bytes([byte]) for byte in OK]]
    with pytest.raises(httpx.TimeoutException):
        mocked.get(seconds=10)
    assert mocked.network.seconds == 10


@pytest.mark.parametrize("packed", [False, True])
def test_the_size_of_an_answer_is_limited_after_unpacking(mocked, packed):
    body = gzip.compress(b"a" * 1000) if packed else b"a" * 1000
    head = b"HTTP/1.1 200 OK\r\n" + b"Content-Encoding: gzip\r\n" * packed + b"\r\n"
    mocked.network.answers = [head + body] * 2
    assert mocked.get(most_bytes=1000).content == b"a" * 1000
    with pytest.raises(outbound.ERRORS) as caught:
        mocked.get(most_bytes=999)
    assert "too large" in outbound.explain(caught.value).template


@pytest.mark.parametrize(
    "url",
    ["ftp://a.test", "a.test/x", "http://", "http://a.test:99999", "http://u:p@a.test", "h b"],
)
def test_a_malformed_address_is_refused(mocked, url):
    with pytest.raises(Invalid, match="full address"):
        outbound.checked_url(mocked.site, url, msg("Address"))
    with pytest.raises(outbound.ERRORS):
        mocked.get(url)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [("1.5", 1.5), ("Mon, 01 Mar 2027 12:01:00 GMT", 60), ("nan", 0), ("1e99", 86400), ("", 0)],
)
def test_retry_after(header, seconds):
    answer = httpx.Response(429, headers={"Retry-After": header})
    assert outbound.retry_after(answer, datetime(2027, 3, 1, 12, tzinfo=UTC)) == seconds
