"""A network made of mocks: it opens no socket and asks no real resolver."""

import socket
from ipaddress import ip_address

import httpcore

from app.server.outbound import Network

OK = b"HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok"


class MockNetwork(httpcore.NetworkBackend):
    """`names` maps a host to its addresses, and each connection reads the next of `answers`."""

    def __init__(self, site):
        self.names, self.answers, self.connections, self.seconds = {}, [], [], 0
        self.seconds_a_read = 0
        site.parts[Network] = Network(self.resolve, self, lambda: self.seconds)

    def resolve(self, host):
        if host in self.names:
            found = self.names[host]
            return found() if callable(found) else found
        try:
            return [str(ip_address(host))]
        except ValueError:
            raise socket.gaierror("unknown name") from None

    def connect_tcp(self, host, port, timeout=None, local_address=None, socket_options=None):
        self.connections.append(host)
        answer = self.answers.pop(0) if self.answers else OK
        if isinstance(answer, Exception):
            raise answer
        return _Stream(self, [answer] if isinstance(answer, bytes) else list(answer))


class _Stream(httpcore.MockStream):
    def __init__(self, network, chunks):
        super().__init__(chunks)
        self._network = network

    def read(self, max_bytes, timeout=None):
        self._network.seconds += self._network.seconds_a_read
        return super().read(max_bytes, timeout)
