"""Django's SQLite backend with a pool, for web workers.

Opening a connection costs more than a step of a turn. And a crowd sleeps here, where SQLite would poll its lock.
"""

import queue
import sqlite3
from contextlib import suppress
from typing import Any

from django.db.backends.sqlite3 import base

SIZE = 4
WAIT_SECONDS = 5  # then one more is opened, so that slow requests cannot shut the others out


class DatabaseWrapper(base.DatabaseWrapper):
    idle: queue.Queue[sqlite3.Connection | None] = queue.LifoQueue(SIZE)  # None stands for one not opened yet

    def get_new_connection(self, conn_params: dict[str, Any]) -> sqlite3.Connection:
        with suppress(queue.Empty):
            if connection := self.idle.get(timeout=WAIT_SECONDS):
                return connection
        return super().get_new_connection(conn_params)

    def _close(self) -> None:
        connection, self.connection = self.connection, None
        with self.wrap_database_errors:
            connection.rollback()
            try:
                self.idle.put_nowait(connection)
            except queue.Full:
                connection.close()


for _ in range(SIZE):
    DatabaseWrapper.idle.put(None)
