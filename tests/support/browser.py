"""Chromium for the tests of pages, and an accessibility check.

A test module gets the fixtures with `pytest_plugins = ["support.browser"]`. They are not imported
by name, because each module would then start a browser of its own. Tests import the
helpers before pytest sees the plugin, of which it would warn without this: PYTEST_DONT_REWRITE.
"""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
PATIENCE_MS = 60_000
WIDE = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}


@pytest.fixture(scope="session")
def browser():
    """The Chromium on PATH. In CI its absence is a failure, so that these tests really run."""
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        give_up = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        give_up("Chromium is not on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=program, args=["--disable-gpu", "--disable-quic"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """`visit(path or address, **options)` opens a page in a fresh profile.

    The options are those of Playwright's `new_context`, such as `**PHONE` or
    `color_scheme="dark"`. The test fails if a script throws, if the page breaks its own content
    security policy, or if it asks for anything from another host.
    """
    contexts, troubles = [], []

    def open_page(target, **options):
        address = target if isinstance(target, str) else target.as_uri()
        context = browser.new_context(
            permissions=["clipboard-read", "clipboard-write"], **(WIDE | options)
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)

        def note_request(request):
            if urlsplit(request.url).netloc not in ("", urlsplit(address).netloc):
                troubles.append(f"asked for {request.url}")

        def note_message(message):
            if "Content Security Policy" in message.text:
                troubles.append(message.text)

        page = context.new_page()
        page.on("request", note_request)
        page.on("console", note_message)
        page.on("pageerror", lambda error: troubles.append(error.stack or error.message))
        page.goto(address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not troubles, "\n".join(troubles)


def accessibility_faults(page):
    """What axe-core finds serious or critical on the page as it stands, a line for each."""
    options = {"resultTypes": ["violations"], "preload": False}
    return [
        f"{violation['id']}: {node['html'][:200]}: {node['failureSummary']}"
        for violation in Axe().run(page, options=options).response["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def scrolls_sideways(page):
    """Whether the page is wider than its window, as none should be on a phone."""
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]


def clipboard(page, kind="text/plain"):
    """What the clipboard holds, as `text/plain` or `text/html`."""
    read = "async kind => (await (await navigator.clipboard.read())[0].getType(kind)).text()"
    return page.evaluate(read, kind)
