"""Chromium for the tests that are marked `browser`."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
AS_FOR_VISITORS = ["--disable-back-forward-cache"]  # Playwright's default, with which Back would load each page anew


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        path = path or playwright.chromium.executable_path
        if not shutil.which(path):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
        # Playwright keeps an event loop in this thread, which Django would take for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "true")
        chromium = playwright.chromium.launch(executable_path=path, args=QUIET, ignore_default_args=AS_FOR_VISITORS)
        yield chromium
        chromium.close()


@pytest.fixture
def page(browser):
    context = browser.new_context()
    context.set_default_timeout(15_000)
    yield context.new_page()
    context.close()
