"""Loopback servers that misbehave: one that drips bytes, and a relay that can be frozen."""

import socket
import socketserver
import threading
from contextlib import contextmanager, suppress


@contextmanager
def _listening(handle):
    class Handler(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                handle(self.request)

    class Server(socketserver.ThreadingTCPServer):
        daemon_threads, request_queue_size = True, 128

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()


@contextmanager
def dripping(start):
    """Sends `start`, and then a byte at a time for ever. Yields its port and its callers."""
    stop, callers = threading.Event(), []

    def drip(connection):
        callers.append(connection)
        connection.sendall(start)
        while not stop.wait(0.05):
            connection.sendall(b"a")

    with _listening(drip) as port:
        try:
            yield port, callers
        finally:
            stop.set()


@contextmanager
def relay(address):
    """Yields a port that leads to `address`, and an event. While it is clear, no byte passes."""
    flowing = threading.Event()
    flowing.set()

    def carry(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                flowing.wait()
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def connect(client):
        with socket.create_connection(address) as server:
            for each in (client, server):
                each.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            back = threading.Thread(target=carry, args=(server, client), daemon=True)
            back.start()
            carry(client, server)
            back.join()

    with _listening(connect) as port:
        try:
            yield port, flowing
        finally:
            flowing.set()
