import ssl
from datetime import UTC, datetime
from ipaddress import ip_address

import pytest
from aiosmtpd.smtp import AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from sqlalchemy import select, text

from app.server.auth.models import Account
from app.server.mail import smtp
from app.server.mail.messages import drop_queued_mail, send_mail
from app.server.outbox import OutboxMessage, deliver
from tests.support.mailboxes import mail_server
from tests.support.relays import dripping


def send(site, subject="Hello", body="Text", **more):
    with site.db.write() as session:
        send_mail(site, session, "ana@example.org", subject, body, **more)


def last_message(site):
    with site.db.read() as session:
        return session.scalar(select(OutboxMessage).order_by(OutboxMessage.id.desc()))


@pytest.fixture
def certificate(tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=mx")
    years = [datetime(year, 1, 1, tzinfo=UTC) for year in (2020, 2100)]
    hosts = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, *years)
    signed = builder.add_extension(hosts, critical=False).sign(key, hashes.SHA256())
    pem, path = serialization.Encoding.PEM, tmp_path / "mx.pem"
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    path.write_bytes(private + signed.public_bytes(pem))
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return path, context


def test_any_subject_and_text_arrive_as_text(site, mailbox):
    subjects = ["a\r\nBcc: b@example.org", "=?utf-8?q?a=0D=0ABcc:_b?=", "Ação 🎲 <b>\u2028" * 12]
    link = "https://example.org/unsubscribe/" + "k" * 90
    for subject in subjects:
        send(site, subject, "Olá\n.\n🎲", unsubscribe=link)
        [mail] = mailbox.take()
        assert mail["Subject"] == " ".join(subject.split())
        assert mail["Bcc"] is None
        assert mail.get_content() == "Olá\r\n.\r\n🎲"
        assert dict(mail.raw_items())["List-Unsubscribe"] == f"<{link}>"
        assert mail["List-Unsubscribe-Post"] == "List-Unsubscribe=One-Click"


def test_the_database_does_not_hold_the_text(site, mailbox):
    send(site, body="a secret link")
    assert "secret" not in str(last_message(site).payload)


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_it_logs_in_after_starttls(site, certificate):
    path, context = certificate
    logins = []

    def log_in(server, session, envelope, mechanism, login):
        logins.append(tuple(login))
        return AuthResult(success=True)

    settings = {
        "smtp_security": "starttls",
        "smtp_ca_file": path,
        "smtp_from": "Zé <z@example.org>",
    }
    settings |= {"smtp_user": "me", "smtp_password": "word"}
    with mail_server(site, settings, tls_context=context, authenticator=log_in) as box:
        send(site)
        assert [mail["From"] for mail in box.take()] == ["Zé <z@example.org>"]
    assert logins == [(b"me", b"word")]


@pytest.mark.parametrize("trusted", [True, False])
def test_tls_checks_the_certificate(site, certificate, trusted):
    path, context = certificate
    settings = {"smtp_security": "tls", "smtp_ca_file": path if trusted else None}
    with mail_server(site, settings, ssl_context=context) as box:
        send(site)
        assert len(box.take()) == trusted


def test_starttls_never_falls_back_to_plain_text(site):
    with mail_server(site, {"smtp_security": "starttls"}) as box:
        send(site)
        assert not box.take()


@pytest.mark.parametrize(
    ("refusal", "hours", "status"),
    [("451 Later", 0, "waiting"), ("451 Later", 25, "failed"), ("550 Never", 0, "failed")],
)
def test_a_passing_refusal_is_tried_again_for_a_day(site, mailbox, clock, refusal, hours, status):
    send(site)
    mailbox.refusal = refusal
    clock.advance(hours=hours)
    assert not mailbox.take()
    assert last_message(site).status == status
    mailbox.refusal = None
    clock.advance(minutes=1)
    assert len(mailbox.take()) == (status == "waiting")


@pytest.mark.both_databases
def test_an_accounts_mail_is_dropped_although_another_message_is_damaged(site, mailbox):
    damaged = "x" if site.db.is_sqlite else '"ana@example.org"'
    send(site)
    with site.db.write() as session:
        session.execute(text(f"UPDATE outbox SET payload = '{damaged}'"))
        send_mail(site, session, "ana@example.org", "Hers", "Text")
        send_mail(site, session, "bruno@example.org", "ana@example.org", "Text")
    with site.db.write() as session:
        drop_queued_mail(session, Account(email="ana@example.org"))
        left = session.scalars(select(OutboxMessage.payload).order_by(OutboxMessage.id)).all()
    assert [left[0], *(each["to"] for each in left[1:])] == [
        damaged.strip('"'),
        "bruno@example.org",
    ]


@pytest.mark.filterwarnings("ignore:Session.login_data")
@pytest.mark.parametrize("excluded", ["PLAIN", "LOGIN"])
def test_a_password_need_not_be_ascii(site, excluded):
    def log_in(server, session, envelope, mechanism, login):
        return AuthResult(success=tuple(login) == ("joão".encode(), "ação".encode()), handled=False)

    login = {"smtp_user": "joão", "smtp_password": "ação"}
    options = {"auth_require_tls": False, "auth_exclude_mechanism": [excluded]}
    with mail_server(site, login, authenticator=log_in, **options) as box:
        send(site)
        assert len(box.take()) == 1
        site.part(smtp.MailSettings).smtp_user = "joana"
        send(site)
        assert not box.take()


def test_a_server_that_drips_its_greeting_is_cut_off_and_left_alone(site, monkeypatch):
    monkeypatch.setattr(smtp, "_SECONDS", 0.2)
    with dripping(b"220 ") as (port, callers):
        given = {"smtp_host": "127.0.0.1", "smtp_port": port, "smtp_security": "none"}
        site.parts[smtp.MailSettings] = smtp.MailSettings(**given)
        for _ in range(5):
            send(site)
        assert deliver(site) == 5
    stuck = last_message(site)
    assert len(callers) <= 2
    assert (stuck.status, stuck.host) == ("waiting", f"127.0.0.1:{port}")
    assert "did not answer in time" in stuck.error["template"]
