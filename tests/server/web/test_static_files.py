from app.resources import STATIC
from app.server.web.static_files import lightened


def test_a_script_loses_its_comments_and_keeps_its_lines():
    script = (
        '// Why.\n/** @param {a}\n * b */\nf(() => {\n  /** @type {c} */ g("//", "/* */");\n});'
    )
    assert lightened(script) == '\n\n\nf(() => {\ng("//", "/* */");\n});'


def test_a_string_of_several_lines_is_left_alone():
    script = "const text = `\n  // kept\n`;"
    assert lightened(script) == script


def test_a_light_script_is_served_and_revalidated(client):
    answer = client.get("/static/js/site.js")
    assert answer.text == lightened((STATIC / "js/site.js").read_text())
    assert "javascript" in answer.headers["content-type"]
    again = client.get("/static/js/site.js", headers={"If-None-Match": answer.headers["etag"]})
    assert again.status_code == 304
