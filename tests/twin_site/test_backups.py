import gzip
import json
import stat

import pytest

from tests.support.installation import FACT, QUESTION, Installation
from tests.support.provider import ScriptedProvider, says

pytestmark = pytest.mark.processes


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """A twin on SQLite that was backed up while it served. It has a paid turn, and two messages for the owner."""
    with ScriptedProvider() as provider:
        provider.will(says(FACT))
        twin = Installation(tmp_path_factory.mktemp("original"), ANTHROPIC_API_KEY="k", ANTHROPIC_BASE_URL=provider.url)
        with twin.set_up().serving():
            twin.conversation = twin.ask(QUESTION)["conversation"]
            for message in ["Koffie in een café in België?", "Shall we talk?"]:
                details = {"name": "Sam Visser", "email": "sam@example.com", "message": message}
                last = twin.http.post("/api/contact", json=details).json()["id"]
            twin.admin(f"approvals/{last}/decision", {"decision": "approve"})
            twin.spend, twin.backup = twin.admin("spend").json(), back_up(twin)
    return twin


def back_up(twin):
    twin.run("backup", "twin.jsonl.gz")
    return twin.folder / "twin.jsonl.gz"


def tables(backup):
    found = {}
    for entry in map(json.loads, gzip.decompress(backup.read_bytes()).splitlines()[1:]):
        if isinstance(entry, dict):
            columns, rows = entry["columns"], found.setdefault(entry["model"], [])
        else:
            rows.append(dict(zip(columns, entry, strict=True)))
    return {model: sorted(rows, key=lambda row: str(next(iter(row.values())))) for model, rows in found.items()}


def refusal(twin, *arguments):
    done = twin.run(*arguments, check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    return line


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_restored_twin_has_every_row_and_goes_on(original, tmp_path, database, request):
    url = request.getfixturevalue("postgres").new_database() if database == "PostgreSQL" else ""
    twin = Installation(tmp_path, DATABASE_URL=url)
    assert "may have been sent since: 1" in twin.run("restore", original.backup).stdout

    before, after = tables(original.backup), tables(back_up(twin))
    del before["approvals.contactrequest"]
    messages = {row["message"]: row["status"] for row in after.pop("approvals.contactrequest")}
    assert messages == {"Koffie in een café in België?": "pending", "Shall we talk?": "uncertain"}
    assert after == before

    (tmp_path / "more.md").write_text("# Sailing\n\nI sail a wooden yawl.")
    twin.run("import", "--publish", "more.md")  # new rows do not collide with restored ones
    with twin.serving():
        assert twin.admin("spend").json() == original.spend and original.spend["spent_microusd"] > 0
        assert FACT in twin.ask(QUESTION, conversation=original.conversation)["text"]
        assert len(twin.http.get(f"/api/conversations/{original.conversation}").json()["turns"]) == 2


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_only_a_whole_backup_replaces_data_and_only_when_asked(original, tmp_path, database, request):
    url = request.getfixturevalue("postgres").new_database() if database == "PostgreSQL" else ""
    twin = Installation(tmp_path, DATABASE_URL=url).set_up()
    before = tables(back_up(twin))
    (tmp_path / "cut.gz").write_bytes(original.backup.read_bytes()[:-20])
    assert "--replace" in refusal(twin, "restore", original.backup)
    assert "cut.gz is damaged" in refusal(twin, "restore", "--replace", "cut.gz")
    assert tables(back_up(twin)) == before

    twin.run("restore", "--replace", original.backup)
    assert tables(back_up(twin))["agent.turn"] == tables(original.backup)["agent.turn"]


def test_a_backup_is_private_and_overwrites_no_other_file(original):
    assert stat.S_IMODE(original.backup.stat().st_mode) == 0o600
    assert "is no backup" in refusal(original, "backup", "harbour.md")
    assert FACT in (original.folder / "harbour.md").read_text()


def test_a_backup_of_an_earlier_release_is_migrated(tmp_path):
    earlier, present = Installation(tmp_path / "earlier").set_up(), Installation(tmp_path / "present")
    earlier.run("migrate", "evals", "zero")
    assert "evals.case" not in tables(back_up(earlier))
    present.run("restore", earlier.folder / "twin.jsonl.gz")
    restored = tables(back_up(present))
    assert "evals.case" in restored and len(restored["knowledge.document"]) == 1
