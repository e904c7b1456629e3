"""Real HTTP bytes, carried to a stand-in inside this process. No socket is ever opened."""

import json
import re
from dataclasses import dataclass, field
from email import message_from_bytes
from urllib.parse import parse_qsl, unquote, urlsplit

import httpcore

from app.server.outbound import Network


@dataclass
class Request:
    method: str
    path: str
    query: dict
    headers: dict
    content: bytes
    raw_query: str = ""

    @classmethod
    def parse(cls, data):
        head, _, content = data.partition(b"\r\n\r\n")
        start, *lines = head.decode().split("\r\n")
        method, target, _ = start.split()
        headers = {name.lower(): value for name, value in (each.split(": ", 1) for each in lines)}
        url = urlsplit(target)
        query = dict(parse_qsl(url.query))
        return cls(method, unquote(url.path), query, headers, content, url.query)

    @property
    def media(self):
        return self.headers.get("content-type", "").partition(";")[0]

    @property
    def body(self):
        if self.media == "application/json":
            return json.loads(self.content)
        return self.fields("utf-8")

    def fields(self, charset):
        if self.media != "multipart/form-data":
            return dict(parse_qsl(self.content.decode(), encoding=charset))
        head = f"Content-Type: {self.headers['content-type']}\r\n\r\n".encode()
        fields = {}
        for part in message_from_bytes(head + self.content).get_payload():
            value = part.get_payload(decode=True)
            name = part.get_param("name", header="content-disposition")
            fields[name] = value if part.get_filename() else value.decode(charset)
        return fields


@dataclass
class Reply(Exception):
    status: int
    body: object
    headers: dict = field(default_factory=dict)

    @property
    def content(self):
        body = self.body if isinstance(self.body, str | bytes) else json.dumps(self.body)
        return body if isinstance(body, bytes) else body.encode()

    def as_bytes(self):
        body = self.content
        headers = {"Content-Length": len(body), "Connection": "close", **self.headers}
        lines = [f"HTTP/1.1 {self.status} X", *(f"{k}: {v}" for k, v in headers.items())]
        return "\r\n".join(lines).encode() + b"\r\n\r\n" + body


def route(method, pattern):
    def mark(handler):
        handler.route = (method, re.compile(pattern))
        return handler

    return mark


class Wire(httpcore.NetworkBackend):
    def __init__(self, site):
        self.hosts = {}
        site.parts[Network] = Network(lambda host: ["93.184.216.34"], self)

    def sleep(self, seconds):
        """The site's clock stands still, so only the stand-ins' limits see this time pass."""
        for each in self.hosts.values():
            each.slept = getattr(each, "slept", 0) + seconds

    def connect_tcp(self, host, port, timeout=None, local_address=None, socket_options=None):
        if not self.hosts or any(each.is_down for each in self.hosts.values()):
            raise httpcore.ConnectError("refused")
        return _Stream(self.hosts)


class _Stream(httpcore.MockStream):
    def __init__(self, hosts):
        super().__init__([])
        self._hosts, self._written = hosts, b""

    def write(self, buffer, timeout=None):
        self._written += buffer

    def read(self, max_bytes, timeout=None):
        if self._written:
            request, self._written = Request.parse(self._written), b""
            self._buffer.append(self._hosts[request.headers["host"]].answer(request).as_bytes())
        return super().read(max_bytes, timeout)
