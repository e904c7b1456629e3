"""A real SMTP server on loopback."""

import re
from contextlib import contextmanager
from email import message_from_bytes, policy

import pytest
from aiosmtpd.controller import Controller

from app.server.mail.smtp import MailSettings
from app.server.outbox import deliver
from tests.support.people import PASSWORD
from tests.support.servers import free_port


class Mailbox:
    def __init__(self, site):
        self.site, self.envelopes, self.refusal = site, [], None

    async def handle_DATA(self, server, session, envelope):
        if self.refusal:
            return self.refusal
        self.envelopes.append(envelope)
        return "250 OK"

    def take(self):
        """Runs the outbox, and returns the messages that came since the last call."""
        deliver(self.site)
        new, self.envelopes = self.envelopes, []
        return [message_from_bytes(each.content, policy=policy.default) for each in new]

    def confirm(self, who):
        """Gives `who` a confirmed address, and returns it."""
        address = f"player{who.id}@example.org"
        who.put("/me/email", password=PASSWORD, address=address)
        who.submit(link_in(self.take()[-1]))
        return address


def link_in(message):
    return re.search(r"https?://\S+", message.get_content())[0]


@contextmanager
def mail_server(site, settings=None, **options):
    box, port = Mailbox(site), free_port()
    server = Controller(box, "127.0.0.1", port, server_hostname="mx", ready_timeout=60, **options)
    given = {"smtp_host": "127.0.0.1", "smtp_port": port, "smtp_security": "none"}
    site.parts[MailSettings] = MailSettings(**{**given, **(settings or {})})
    server.start()
    try:
        yield box
    finally:
        server.stop()


@pytest.fixture
def mailbox(site):
    """Turns the site's mail on."""
    with mail_server(site) as box:
        yield box
