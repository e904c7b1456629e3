import re

from app.resources import STATIC


def test_no_script_nests_a_template_string():
    """The minifier would take the inner string for code, and remove its spaces."""
    nested = re.compile(r"\$\{[^}]*`")
    assert nested.search("`${a ? `b c` : d}`")
    assert not [path.name for path in STATIC.rglob("*.js") if nested.search(path.read_text())]


def test_a_light_script_is_served_and_revalidated(client):
    answer = client.get("/static/js/site.js")
    assert 0 < len(answer.text) < 0.8 * len((STATIC / "js/site.js").read_text())
    assert "javascript" in answer.headers["content-type"]
    again = client.get("/static/js/site.js", headers={"If-None-Match": answer.headers["etag"]})
    assert again.status_code == 304
