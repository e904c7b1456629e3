import pytest

from app.i18n import LANGUAGES
from app.server.web.security import LARGEST_BODY
from app.server.web.templates import environment


def test_pages_forbid_inline_code_and_shared_caches(client):
    headers = client.get("/").headers
    assert "script-src 'self';" in headers["content-security-policy"]
    assert "unsafe" not in headers["content-security-policy"]
    assert "private" in headers["cache-control"]


def test_cookies_are_secure_on_https(site, client):
    site.config.base_url = "https://testserver"
    cookie = client.get("/").headers["set-cookie"].lower()
    assert all(flag in cookie for flag in ("secure", "httponly", "samesite=lax"))


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_past_the_limit_is_refused(client, chunked):
    body = b"x" * (LARGEST_BODY + 1)
    answer = client.post("/api/v1/accounts", content=iter([body]) if chunked else body)
    assert (answer.status_code, answer.json()["detail"]) == (
        413,
        "The limit for a request is 4 MB.",
    )


@pytest.mark.both_databases
@pytest.mark.parametrize("game_id", ["0", "-1", "7", "x", "9" * 30])
def test_any_unknown_game_is_a_404(client, game_id):
    answer = client.get(f"/api/v1/games/{game_id}")
    assert (answer.status_code, answer.json()["title"]) == (404, "Not Found")
    assert client.get(f"/games/{game_id}").status_code == 404


def test_broken_json_is_a_problem_document(client):
    headers = {"Content-Type": "application/json"}
    answer = client.post("/api/v1/accounts", content=b'{"name": ', headers=headers)
    assert answer.headers["content-type"] == "application/problem+json"
    assert answer.json()["detail"] == "The body is not valid JSON."


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_template_compiles(language):
    env = environment(language)
    assert [env.get_template(name) for name in env.list_templates(extensions=["html"])]


def test_the_api_manual_is_served_without_any_other_host(open_page, server):
    page = open_page("/docs")
    page.get_by_text("/api/v1/games/{game_id}/orders").first.wait_for()
    loaded = page.evaluate("performance.getEntriesByType('resource').map(each => each.name)")
    assert all(address.startswith(server) for address in loaded)
