import re

import pytest

from tests.support.installation import Installation
from tests.support.mail import MailServer
from tests.support.provider import ScriptedProvider

pytestmark = pytest.mark.processes


def doctor(twin, wait=60):
    """The exit status, and each part's level, text and remedy as one line."""
    done = twin.run("doctor", "--wait", wait, check=False)
    assert "Traceback" not in done.stderr and "hunter2" not in done.stdout + done.stderr
    findings = [finding.split() for finding in re.split(r"\n(?! )", done.stdout.strip())]
    return done.returncode, {part: " ".join([level, *words]) for level, part, *words in findings}


@pytest.fixture
def twin(tmp_path, provider, mail_server):
    settings = {"ANTHROPIC_API_KEY": "hunter2", "ANTHROPIC_BASE_URL": provider.url, "EMAIL_URL": mail_server.url}
    return Installation(tmp_path, TWIN_PUBLIC_URL="https://twin.example.org", **settings).set_up()


def test_a_sound_twin_passes_with_one_small_request_and_no_mail(twin, provider, mail_server):
    twin.env["TWIN_TRUSTED_PROXIES"] = "1"
    with twin.serving():
        status, found = doctor(twin)
    assert status == 0
    assert all(found[part].startswith("ok") for part in ["Database", "Cluster", "Mail", "Key", "Address"]), found
    assert (len(provider.requests), mail_server.mails) == (1, [])
    assert "harbour" not in str(provider.requests).lower()


def test_each_fault_comes_with_its_remedy(twin, provider, mail_server, monkeypatch):
    def refuse_the_key(handler):
        handler.rfile.read(int(handler.headers["Content-Length"]))
        handler.send_error(401)

    monkeypatch.setattr(provider.RequestHandlerClass, "do_POST", refuse_the_key)
    mail_server.refused_recipients.add("noor@example.org")
    twin.env |= {"TWIN_EMBEDDING_MODEL": "not/fetched", "TWIN_CHECKER_MODEL": "not/fetched"}
    status, found = doctor(twin, wait=5)
    remedies = {
        "Cluster": "Start `twin serve`",
        "Search": "`twin models`",
        "Checker": "`twin models`",
        "Mail": "address in your profile",
        "Key": "Make a new key",
        "Address": "TWIN_TRUSTED_PROXIES",
    }
    assert status == 1
    for part, remedy in remedies.items():
        assert found[part].startswith("FAULT") and remedy in found[part]


def test_the_other_parts_are_tried_without_a_database(tmp_path):
    mail = MailServer().start()
    mail.stop()
    with ScriptedProvider() as stopped:
        twin = Installation(tmp_path, EMAIL_URL=mail.url, ANTHROPIC_API_KEY="hunter2", ANTHROPIC_BASE_URL=stopped.url)
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "twin.sqlite3").write_text("This is no database." * 100)
    status, found = doctor(twin)
    assert status == 1
    for part, remedy in {"Database": "restore a backup", "Mail": "host and port"}.items():
        assert found[part].startswith("FAULT") and remedy in found[part]
