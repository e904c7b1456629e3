"""An SMTP connection with one limit on its whole time, and a login in UTF-8."""

import smtplib
import socket
import ssl
import threading
from base64 import b64encode
from contextlib import suppress
from time import monotonic

from app.server.outbound.lookups import look_up

_SECONDS_TO_CONNECT = 8
_CHALLENGE, _LOGGED_IN = 334, 235


class LimitedSMTP(smtplib.SMTP):
    """A timer cuts the connection, because a server that drips bytes never trips a socket's limit.

    With `tls`, the connection is encrypted from its start. Call `connect`, and always `release`.
    """

    def __init__(self, own_host: str, seconds: float, tls: ssl.SSLContext | None) -> None:
        super().__init__(local_hostname=own_host, timeout=seconds)
        self._tls, self._end = tls, monotonic() + seconds
        self._handle: socket.socket | None = None
        self._timer: threading.Timer | None = None

    @property
    def is_out_of_time(self) -> bool:
        return monotonic() >= self._end

    def _left(self) -> float:
        return max(self._end - monotonic(), 0.001)

    def _get_socket(self, host: str, port: int, timeout: float) -> socket.socket:
        self._host = host  # `starttls` checks the certificate against it.
        plain = self._open(host, port)
        plain.settimeout(timeout)
        # TLS takes the socket over, so the timer needs a handle of its own.
        self._handle = plain.dup()
        self._timer = threading.Timer(self._left(), _cut, [self._handle])
        self._timer.start()
        return self._tls.wrap_socket(plain, server_hostname=host) if self._tls else plain

    def _open(self, host: str, port: int) -> socket.socket:
        failure = OSError("no address")
        for address in look_up(host, self._left()):
            try:
                seconds = min(self._left(), _SECONDS_TO_CONNECT)
                return socket.create_connection((address, port), seconds)
            except OSError as error:
                failure = error
        raise failure

    def release(self) -> None:
        self.close()
        if self._timer and self._handle:
            self._timer.cancel()
            self._timer.join()
            self._handle.close()

    def log_in(self, user: str, password: str) -> None:
        """`smtplib` sends only ASCII, but RFC 4616 allows any UTF-8."""
        if (user + password).isascii():
            self.login(user, password)
            return
        self.ehlo_or_helo_if_needed()
        offered = self.esmtp_features.get("auth", "").upper().split()
        if "PLAIN" in offered:
            code, reply = self.docmd("AUTH PLAIN", _encoded(f"\0{user}\0{password}"))
        elif "LOGIN" in offered:
            code, reply = self.docmd("AUTH LOGIN")
            for answer in (user, password):
                if code == _CHALLENGE:
                    code, reply = self.docmd(_encoded(answer))
        else:
            raise smtplib.SMTPNotSupportedError("a login that is not ASCII needs PLAIN or LOGIN")
        if code != _LOGGED_IN:
            raise smtplib.SMTPAuthenticationError(code, reply)


def _cut(handle: socket.socket) -> None:
    with suppress(OSError):
        handle.shutdown(socket.SHUT_RDWR)


def _encoded(text: str) -> str:
    return b64encode(text.encode(errors="surrogateescape")).decode()
