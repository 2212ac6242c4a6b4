"""The tests with real processes also search the real log: after a failed task, and after every fault."""

from tests.support.installation import QUESTION
from twin_site.logs import DiscreetFormatter

PRIVATE = "what a visitor typed"


def fail(*arguments, **options):
    try:
        raise KeyError(PRIVATE)
    except KeyError as error:
        raise ValueError(PRIVATE) from error


def test_a_crash_is_logged_with_its_route_types_and_stack_only(caplog, client, harbour, ask, monkeypatch):
    caplog.handler.setFormatter(DiscreetFormatter())
    conversation = ask(QUESTION)["conversation"]
    monkeypatch.setattr("agent.api.views.public_reply", fail)
    client.raise_request_exception = False
    assert client.get(f"/api/conversations/{conversation}").json()["code"] == "server_error"
    assert all(
        words in caplog.text for words in ["/api/conversations/<", "ValueError", "Caused by KeyError", "in fail"]
    )
    assert PRIVATE not in caplog.text and conversation not in caplog.text
