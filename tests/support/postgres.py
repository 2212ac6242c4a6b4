"""A PostgreSQL server of the test's own, with default settings, which it may stop and start."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from uuid import uuid4

import psycopg
import pytest

from tests.support.programs import program
from tests.support.waiting import free_port

PASSWORD = "a-database-password"


class Postgres:
    def __init__(self, folder):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True)
        self.binaries = Path(program("initdb", *debian)).resolve().parent
        self.folder, self.port = Path(folder), free_port()
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--username=twin", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log", self.folder / "log", "--options", options)

    def stop(self, mode="fast"):
        """The mode "immediate" is a crash."""
        self._run("pg_ctl", "stop", "--wait", "--mode", mode)

    def url(self, database):
        return f"postgres://twin:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"twin_{uuid4().hex}"
        sql(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, name, *arguments):
        words = [self.binaries / name, "--pgdata", self.folder / "data", *arguments]
        done = subprocess.run(words, user=self.user, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stderr


@pytest.fixture(scope="session")
def postgres():
    with tempfile.TemporaryDirectory(prefix="twin-postgres-") as folder:  # pytest's folders are closed to other users
        server = Postgres(folder)
        server.start()
        try:
            yield server
        finally:
            server.stop("immediate")


def sql(url, statement, *values):
    """The rows, if the statement gives any."""
    with psycopg.connect(url, autocommit=True) as connection:
        cursor = connection.execute(statement, values or None)
        return cursor.fetchall() if cursor.description else None
