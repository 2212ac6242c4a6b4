import queue

import pytest
from django.db.utils import ConnectionHandler

from twin_site.serving.sqlite import base


@pytest.fixture
def connect(tmp_path, monkeypatch, django_db_blocker):
    """Opens connections as separate requests would, on a pool of one."""
    pool = queue.LifoQueue(1)
    pool.put(None)
    monkeypatch.setattr(base.DatabaseWrapper, "idle", pool)
    monkeypatch.setattr(base, "WAIT_SECONDS", 0.01)
    databases = ConnectionHandler({"default": {"ENGINE": "twin_site.serving.sqlite", "NAME": tmp_path / "pool.db"}})

    def connect():
        database = databases.create_connection("default")
        database.ensure_connection()
        return database

    with django_db_blocker.unblock():
        yield connect


def test_a_connection_is_used_again_without_its_unfinished_transaction(connect):
    first = connect()
    opened = first.connection
    for statement in ["CREATE TABLE notes (text)", "BEGIN", "INSERT INTO notes VALUES ('half done')"]:
        first.cursor().execute(statement)
    first.close()

    second = connect()
    assert second.connection is opened
    assert second.cursor().execute("SELECT * FROM notes").fetchall() == []


def test_a_slow_request_neither_shuts_out_the_next_nor_grows_the_pool(connect):
    slow, following = connect(), connect()
    assert following.connection is not slow.connection
    kept = following.connection
    following.close()
    slow.close()

    assert list(base.DatabaseWrapper.idle.queue) == [kept]
