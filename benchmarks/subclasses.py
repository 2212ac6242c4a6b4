"""What our request handler and SQLite pool save against Django's own: python -m benchmarks.subclasses [--rounds N]

It counts processor time, so other work on the machine matters little.
"""

import argparse
import asyncio
import os
import time
from collections.abc import Callable
from tempfile import TemporaryDirectory
from typing import Any

import django
from django.core.handlers.asgi import ASGIHandler
from django.db.utils import ConnectionHandler

REQUEST = {"type": "http", "method": "GET", "path": "/api/widget", "headers": [(b"host", b"127.0.0.1")]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=300)
    rounds = parser.parse_args().rounds
    with TemporaryDirectory() as folder, asyncio.Runner() as loop:
        os.environ.update(DJANGO_SETTINGS_MODULE="twin_site.settings", TWIN_DATA_DIR=folder, DATABASE_URL="")
        os.environ.update(TWIN_WEB_WORKER="1", TWIN_EMBEDDING_MODEL="none", TWIN_CHECKER_MODEL="none")
        django.setup()
        from twin_site.database import migrate_if_needed
        from twin_site.serving.handler import OneThreadHandler

        migrate_if_needed()
        for handler in (ASGIHandler(), OneThreadHandler()):
            _report(f"A request, {type(handler).__name__}", lambda by=handler: loop.run(_request(by)), rounds)
        for engine in ("django.db.backends.sqlite3", "twin_site.serving.sqlite"):
            database = ConnectionHandler({"default": django.conf.settings.DATABASE | {"ENGINE": engine}})["default"]
            _report(f"A database step, {engine}", lambda on=database: _step(on), rounds)


async def _request(handler: ASGIHandler) -> None:
    incoming: asyncio.Queue[dict[str, Any]] = asyncio.Queue()
    incoming.put_nowait({"type": "http.request"})

    async def send(message: Any) -> None:
        assert message.get("status", 200) == 200

    await handler(dict(REQUEST), incoming.get, send)


def _step(database: Any) -> None:
    database.cursor().execute("SELECT * FROM knowledge_revision").fetchall()
    database.close()


def _report(name: str, work: Callable[[], None], rounds: int) -> None:
    work()
    started = time.process_time()
    for _ in range(rounds):
        work()
    print(f"{name}: {(time.process_time() - started) / rounds * 1000:.2f} ms")


if __name__ == "__main__":
    main()
