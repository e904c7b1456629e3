"""Chromium, on the test's own site."""

import os
import shutil

import pytest

from app.main import create_app
from tests.support import lacking
from tests.support.servers import serving

PHONE, DESKTOP = 360, 1366
# The shell is the same engine without the browser's own windows, and takes half the time.
_BROWSERS = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture(scope="session")
def browser():
    names = [os.environ.get("WARPOST_TEST_CHROMIUM", _BROWSERS[0]), *_BROWSERS]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        lacking("Chromium: put it on the PATH, or name it in WARPOST_TEST_CHROMIUM")
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_QUIET)
        yield browser
        browser.close()


@pytest.fixture
def server(site):
    """The address of `site`, whose clock still moves only when the test moves it."""
    with serving(create_app(site)) as url:
        site.config.base_url = url
        yield url


@pytest.fixture
def open_page(browser, request):
    """Opens a new page as `who`. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(path="/", who=None, width=DESKTOP, url=None, **options):
        url = url or request.getfixturevalue("server")
        viewport = {"width": width, "height": 740 if width == PHONE else 860}
        # A service worker would take requests past a test's `page.route`.
        options.setdefault("service_workers", "block")
        context = browser.new_context(base_url=url, viewport=viewport, **options)
        contexts.append(context)
        if who:
            context.add_cookies([{"name": "warpost_session", "value": who.session, "url": url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("response", lambda answer: answer.status == 500 and faults.append(answer.url))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults


_SERIOUS_FAULTS = """async ([within, only]) => {
    const options = { resultTypes: ["violations"], selectors: false, ...only && { runOnly: only } };
    return (await axe.run(within ?? document, options)).violations
        .filter(({ impact }) => impact === "serious" || impact === "critical")
        .map(({ id, nodes }) => [id, nodes.slice(0, 3).map(({ html }) => html)]);
}"""


# The game page clips what is too wide, instead of scrolling.
_CUT_OFF = """[...document.querySelectorAll(".one-screen :is(.game-head, .pane, #action-bar)")]
    .some((part) => part.scrollWidth > part.clientWidth + 1)"""


def assert_usable(page, in_the_dark_too=False, within=None):
    """Nothing scrolls sideways, and axe-core finds no serious fault, in the page or in one part."""
    from axe_playwright_python.base import AXE_SCRIPT

    width = page.evaluate("document.documentElement.scrollWidth")
    assert width <= page.viewport_size["width"], f"{page.url} is {width} px wide"
    assert not page.evaluate(_CUT_OFF), f"{page.url} is cut off at the side"
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    faults = page.evaluate(_SERIOUS_FAULTS, [within, None])
    if in_the_dark_too:
        # Only the colours differ.
        page.emulate_media(color_scheme="dark")
        faults += page.evaluate(_SERIOUS_FAULTS, [within, ["color-contrast", "link-in-text-block"]])
        page.emulate_media(color_scheme="light")
    assert not faults, f"{page.url}: {faults}"
