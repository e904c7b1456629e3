"""The manual's links resolve, and it names what the product has."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from typer.main import get_command

from app.cli import cli
from app.games import catalogue
from app.main import routes
from app.server.play.options import Options
from app.settings import Environment

ROOT = Path(__file__).parents[1]
DOCS = sorted((ROOT / "docs").glob("*.md"))
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", ROOT / "tests/README.md", *DOCS]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def text_of(*names):
    return "\n".join((ROOT / "docs" / name).read_text("utf-8") for name in names)


def tokens_of(page):
    return MarkdownIt().enable("table").parse(page.read_text("utf-8"))


def inline(page):
    return [child for token in tokens_of(page) for child in token.children or ()]


def links_in(page):
    targets = [token.attrs.get("href") or token.attrs.get("src") for token in inline(page)]
    for target in targets:
        if target and "://" not in target:
            path, _, anchor = target.partition("#")
            yield (page.parent / path).resolve() if path else page.resolve(), anchor


def anchors_in(page):
    tokens = tokens_of(page)
    headings = [tokens[at + 1].content for at, t in enumerate(tokens) if t.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_resolve(page):
    for path, anchor in links_in(page):
        assert path.exists()
        assert not anchor or anchor in anchors_in(path)


@pytest.mark.parametrize("front", ["README.md", "docs/README.md"])
def test_the_front_pages_link_to_every_page(front):
    linked = {path for path, _ in links_in(ROOT / front)} | {(ROOT / front).resolve()}
    assert [page.name for page in DOCS if page.resolve() not in linked] == []


def test_every_picture_is_used_and_has_alt_text():
    shown = [(page, token) for page in PAGES for token in inline(page) if token.type == "image"]
    used = {(page.parent / token.attrs["src"]).resolve() for page, token in shown if token.content}
    assert used == {path.resolve() for path in (ROOT / "docs").rglob("*.png")}


@each_page
def test_the_calls_exist(page):
    def shape(path):
        return re.sub(r"\{\w+\}", "{}", path.removeprefix("/api/v1"))

    paths = routes().openapi()["paths"]
    calls = {(verb.upper(), shape(path)) for path, verbs in paths.items() for verb in verbs}
    calls.add(("GET", "/healthz"))
    for token in inline(page):
        call = re.match(r"(GET|PUT|POST|PATCH|DELETE) (/[^ ?]+)", token.content)
        if call and token.type == "code_inline":
            assert (call[1], shape(call[2])) in calls


def test_the_architecture_names_every_feature_and_only_paths_that_exist():
    text = text_of("architecture.md")
    features = [path.parent.name for path in ROOT.glob("app/features/*/feature.py")]
    assert features and [name for name in features if f"`{name}`" not in text] == []
    paths = set(re.findall(r"(?<![\w/])(?:features|server|kit|referee)(?:/[a-z_]+)+", text))
    assert len(paths) > 10
    assert [path for path in paths if not list(ROOT.glob(f"app/{path}*"))] == []


def test_the_variables_are_those_that_are_read():
    routes()  # Loads every feature's settings.
    read = {name for kind in Environment.__subclasses__() for name in kind.model_fields}
    listed = re.findall(r"`WARPOST_(\w+)`", text_of("settings.md"))
    assert set(listed) == {name.upper() for name in read}


def test_every_command_and_flag_is_named():
    listed, manual = text_of("interface.md"), text_of(*(page.name for page in DOCS))

    def check(command, words):
        for name, each in getattr(command, "commands", {}).items():
            assert f"{words} {name}" in listed
            check(each, f"{words} {name}")
        for param in command.params:
            flags = [flag for flag in param.opts + param.secondary_opts if flag.startswith("--")]
            assert not flags or any(flag in manual for flag in flags)

    check(get_command(cli), "warpost")


def test_every_game_and_table_setting_is_named():
    manual = text_of("interface.md", "setting-up.md", "moderating.md")
    assert [key for key in (*catalogue(), *Options.model_fields) if f"`{key}`" not in manual] == []
