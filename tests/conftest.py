import gc

import pytest
from django.urls import get_resolver
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.support.browser", "tests.support.console", "tests.support.fixtures", "tests.support.postgres"]


def pytest_sessionstart():
    gc.set_threshold(50_000)  # by default the collector walks the large libraries again and again
    get_resolver().check()  # fills the admin, as a web worker's start does


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        marks = {mark.name for mark in item.iter_markers()}
        if marks & {"browser", "processes"}:
            item.add_marker("slow")
        if "django_db" in marks or {"db", "transactional_db", "live_server"} & set(item.fixturenames):
            item.add_marker("database")
