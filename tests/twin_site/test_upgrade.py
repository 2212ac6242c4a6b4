"""What an earlier release stored opens whole, and its unfinished work goes on."""

import gzip
import json
from pathlib import Path

import pytest

from tests.support.installation import Installation

pytestmark = pytest.mark.processes

RELEASE = Path(__file__).parent / "released" / "acc3a1a"
SEEN = RELEASE / "seen.json"


@pytest.fixture
def twin(tmp_path, mail_server):
    settings = {"TWIN_SECRET_KEY": "the-key-of-an-earlier-release", "PYTHONPATH": str(Path(__file__).parents[2])}
    return Installation(tmp_path, EMAIL_URL=mail_server.url, **settings)


def within(old, new):
    """An answer may have gained fields."""
    if isinstance(old, dict):
        return all(within(value, new[key]) for key, value in old.items())
    return len(old) == len(new) and all(map(within, old, new)) if isinstance(old, list) else old == new


def go_on(twin):
    found = json.loads(twin.python(f"from tests.twin_site.released.going_on import report; report({str(SEEN)!r})"))
    assert within(json.loads(SEEN.read_text())["answers"], found["answers"]), found["answers"]
    assert "52 pilots" in found["reply"]
    assert found["versions"] == ["Café in België", "Harbour dashboard", "Harbour dashboard", "Sailing"]
    assert found["published"] == ["Harbour dashboard", "Sailing"]  # the last by an import that was still queued
    assert found["schedules_are_todays"]
    return found["requests"]


def test_a_released_database(twin, mail_server):
    (twin.folder / "data").mkdir()
    (twin.folder / "data" / "twin.sqlite3").write_bytes(gzip.decompress((RELEASE / "twin.sqlite3.gz").read_bytes()))
    twin.run("export", "out")  # any command migrates
    assert go_on(twin) == {"This one waits.": "pending", "This one was approved.": "done"}
    assert [len(mail_server.holding(f"This one {words}")) for words in ("waits", "was approved")] == [0, 1]


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_released_backup(twin, mail_server, database, request):
    twin.env["DATABASE_URL"] = request.getfixturevalue("postgres").new_database() if database == "PostgreSQL" else ""
    twin.run("restore", RELEASE / "backup.jsonl.gz")
    assert go_on(twin) == {"This one waits.": "pending", "This one was approved.": "uncertain"}
    assert not mail_server.holding("This one")
