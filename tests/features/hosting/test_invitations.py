import re

import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.problems import Forbidden
from app.server.auth.accounts import create_account
from app.server.auth.invitations import AccountSettings
from tests.support.people import PASSWORD


@pytest.fixture(autouse=True)
def _by_invitation(site, admin):
    site.parts[AccountSettings] = AccountSettings(signups="invite")


def key_in(text):
    return re.search(r"/signup\?invitation=([\w-]+)", text)[1]


def sign_up(person, name, key, expect):
    return person().post("/accounts", expect=expect, name=name, password=PASSWORD, invitation=key)


def test_no_way_in_is_left_without_an_invitation(person):
    visitor = person()
    assert "by invitation" in visitor.page("/signup", expect=403)
    visitor.submit("/signup", expect=403, name="Ana", password=PASSWORD)
    for key in ("", "guess"):
        sign_up(person, "Ana", key, 403)
    visitor.post("/practice", expect=403)
    assert 'action="/practice"' not in visitor.page("/")


@pytest.mark.both_databases
def test_an_invitation_makes_as_many_accounts_as_it_says(site, admin, person):
    key = key_in(admin.post("/admin/invitations", uses=2).json()["url"])
    sign_up(person, "Ana", key, 201)
    sign_up(person, "Ana", key, 409)
    assert admin.get("/admin/invitations").json()[0]["uses_left"] == 1
    sign_up(person, "Bruno", key, 201)
    assert "no longer works" in sign_up(person, "Carla", key, 403).text
    assert admin.get("/admin/invitations").json() == []
    # As for a request that passed the first check before the last use was taken.
    with pytest.raises(Forbidden):
        create_account(site, "Carla", PASSWORD, key)


def test_an_invitation_ends_when_withdrawn_or_old(admin, person, clock):
    old, withdrawn = (admin.post("/admin/invitations").json() for _ in range(2))
    admin.submit(f"/admin/invitations/{withdrawn['id']}/withdraw")
    sign_up(person, "Ana", key_in(withdrawn["url"]), 403)
    admin.delete(f"/admin/invitations/{withdrawn['id']}", expect=404)
    person().page(old["url"])
    clock.advance(days=14)
    person().page(old["url"], expect=403)


def test_the_form_keeps_the_invitation_through_a_mistake(site, admin, person):
    site.config.members_only = True
    key = key_in(admin.submit("/admin/invitations", uses="1"))
    assert re.search(r"Invitation \d", admin.page("/admin"))
    field, visitor = f'name="invitation" value="{key}"', person()
    assert field in visitor.page(f"/signup?invitation={key}")
    assert field in visitor.submit("/signup", expect=422, name="Ana", password="x", invitation=key)
    assert "Your games" in visitor.submit("/signup", name="Ana", password=PASSWORD, invitation=key)


def test_the_command_line_invites_the_first_member(site, person, clock):
    env = {"WARPOST_DATABASE_URL": site.config.database_url}
    key = key_in(CliRunner().invoke(cli, ["account", "invite"], env=env).output)
    clock.time = clock.time.replace(year=2000)  # The command used the real clock.
    site.parts[AccountSettings] = AccountSettings(signups="off")
    sign_up(person, "Ana", key, 403)
    site.parts[AccountSettings] = AccountSettings(signups="invite")
    sign_up(person, "Ana", key, 201)


def test_a_reload_shows_the_same_link_until_it_is_withdrawn(admin):
    key = key_in(admin.submit("/admin/invitations", uses="1"))
    page = admin.client.get("/admin").text  # Unlike `page`, this keeps the browser's cookies.
    assert key_in(page) == key
    (withdraw,) = re.findall(r"/admin/invitations/\d+/withdraw", page)
    page = admin.client.post(withdraw, data={"csrf": "csrf"}, follow_redirects=True).text
    assert "Saved." in page and key not in page
    page = admin.submit(withdraw, expect=404)
    assert "already ended" in page and "Make an invitation" in page
