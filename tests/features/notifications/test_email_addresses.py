import pytest

from app.features.notifications.addresses import checked_address
from tests.support.mailboxes import link_in
from tests.support.people import PASSWORD


@pytest.mark.both_databases
def test_an_address_is_confirmed_by_the_button_behind_its_link(person, mailbox):
    ana = person("Ana")
    assert "Open the link" in ana.submit(
        "/account/email", password=PASSWORD, address=" Ana@Example.ORG "
    )
    [mail] = mailbox.take()
    assert mail["To"] == "Ana@example.org"
    person().page(link_in(mail))
    assert not ana.get("/me/email").json()["confirmed"]
    assert "is confirmed" in person().submit(link_in(mail))
    assert ana.put("/me/email", password=PASSWORD, address="Ana@example.org").json()["confirmed"]
    assert not mailbox.take()
    assert ana.put("/me/email", password=PASSWORD, address=None).json() == {
        "address": None,
        "confirmed": False,
    }


def test_a_link_confirms_only_its_own_address_and_only_for_a_day(person, mailbox, clock):
    ana = person("Ana")
    ana.put("/me/email", password=PASSWORD, address="mine@example.org")
    ana.put("/me/email", password=PASSWORD, address="theirs@example.org")
    first, second = mailbox.take()
    ana.submit(link_in(first), expect=404)
    clock.advance(hours=25)
    ana.submit(link_in(second), expect=404)
    assert not ana.get("/me/email").json()["confirmed"]


def test_neither_an_account_nor_an_address_gets_more_than_five_links_a_day(person, mailbox):
    for _ in range(5):
        person("Ana").put("/me/email", password=PASSWORD, address="a@example.org")
    person("Ana").put("/me/email", password=PASSWORD, expect=429, address="b@example.org")
    person("Bruno").put("/me/email", password=PASSWORD, expect=429, address="A@example.org")
    assert len(mailbox.take()) == 5


def test_a_bad_address_comes_back_in_its_box(person, mailbox):
    for bad in ("ana", "a@example.org\nBcc: b@example.org", "a@example.org, b@example.org", "\0"):
        person("Ana").put("/me/email", password=PASSWORD, expect=422, address=bad)
    assert 'value="ana@"' in person("Ana").submit(
        "/account/email", password=PASSWORD, expect=422, address="ana@"
    )
    assert not mailbox.take()


def test_addresses_read_as_people_paste_them():
    assert checked_address("Ana <ana@example.org>") == "ana@example.org"
    assert checked_address("mailto:ana@café.org") == "ana@xn--caf-dma.org"


def test_without_a_mail_server_no_address_is_asked_for(person):
    assert "/account/email" not in person("Ana").page("/account")
    person("Ana").put("/me/email", password=PASSWORD, expect=409, address="a@example.org")
