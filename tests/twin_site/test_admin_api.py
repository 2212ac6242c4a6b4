from uuid import uuid4

import pytest

from approvals.services import queue_request

BEARER = {"Authorization": "Bearer sesame"}


@pytest.fixture
def waiting(harbour, settings):
    settings.TWIN_ADMIN_TOKEN = "sesame"
    return queue_request(name="Sam", email="sam@example.org", message="Coffee?")


def decide(client, request_id, decision, headers=BEARER):
    path = f"/api/admin/approvals/{request_id}/decision"
    return client.post(path, {"decision": decision}, content_type="application/json", headers=headers)


def test_the_first_decision_counts(client, waiting):
    assert decide(client, waiting.pk, "maybe").status_code == 400
    assert decide(client, uuid4(), "approve").status_code == 404
    assert decide(client, waiting.pk, "approve").json()["status"] == "approved"
    assert decide(client, waiting.pk, "reject").status_code == 409


@pytest.mark.parametrize(("token", "sent"), [("sesame", ""), ("sesame", "Bearer sésame"), ("", "Bearer "), ("", "")])
def test_a_stranger_gets_nothing(client, waiting, settings, token, sent):
    settings.TWIN_ADMIN_TOKEN, headers = token, {"Authorization": sent}
    assert decide(client, waiting.pk, "approve", headers).status_code == 401
    assert {client.get(f"/api/admin/{path}", headers=headers).status_code for path in ("approvals", "spend")} == {401}


def test_the_queue_is_paged_and_can_be_filtered(client, waiting):
    for number in range(50):
        queue_request(name="Kim", email="kim@example.org", message=str(number))
    page = client.get("/api/admin/approvals", headers=BEARER).json()
    assert (page["count"], len(page["results"])) == (51, 50)
    assert client.get(page["next"], headers=BEARER).json()["results"][0]["message"] == "Coffee?"
    assert client.get("/api/admin/approvals?status=done", headers=BEARER).json()["count"] == 0


def test_spend(client, waiting):
    spend = client.get("/api/admin/spend", headers=BEARER).json()
    assert spend == {"spent_microusd": 0, "held_microusd": 0, "cap_microusd": 2_000_000}
