"""Two nodes on one PostgreSQL, behind nginx with TLS."""

import itertools
import re
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.installation import FACT, HARBOUR, QUESTION, SECOND_FACT, server_events
from tests.support.nginx import Nginx
from tests.support.provider import Pause, Scripted, Text, says
from tests.support.service import answer_with_a_lie, service_on
from tests.support.waiting import all_at_once, eventually

pytestmark = pytest.mark.processes

MESSAGES = 25
CAP = 20_000_000
addresses = (f"127.0.1.{number}" for number in itertools.count(1))


@pytest.fixture(scope="module")
def service(postgres):
    with service_on(postgres) as service:
        yield service


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    return Nginx(tmp_path_factory.mktemp("nginx"))


@pytest.fixture(scope="module")
def nodes(service, nginx, tmp_path_factory):
    settings = {"TWIN_PUBLIC_URL": nginx.url, "TWIN_TRUSTED_PROXIES": "1", "TWIN_RATE_LIMIT": f"{MESSAGES}/10m"}
    nodes = [service.node(tmp_path_factory.mktemp("node"), **settings) for _ in range(2)]
    with ExitStack() as stack, ThreadPoolExecutor() as pool:
        list(pool.map(lambda node: stack.enter_context(node.serving()), nodes))  # both find the database empty
        nodes[0].set_up()
        stack.enter_context(nginx.in_front_of(*(node.port for node in nodes)))
        yield nodes


@pytest.fixture
def visitor(nginx, nodes):
    """Makes a visitor with an address of their own."""
    with ExitStack() as stack:
        yield lambda: stack.enter_context(nginx.visitor(next(addresses)))


def chat(client, message=QUESTION, headers=None, **fields):
    return client.post("/api/chat", json={"message": message} | fields, headers=headers)


def open_stream(client):
    headers = {"Accept": "text/event-stream", "Accept-Encoding": "gzip"}
    return client.stream("POST", "/api/chat", json={"message": QUESTION}, headers=headers)


def test_each_sentence_passes_the_proxy_when_it_is_ready(service, visitor):
    gates = [threading.Event(), threading.Event()]
    first, second = Text(f"{FACT} ", [FACT]), Text(f"{SECOND_FACT} ", [SECOND_FACT])
    service.provider.will(
        Scripted([first, Text("The "), Pause(gates[0]), Text("end. "), second, Text("The "), Pause(gates[1])])
    )
    with open_stream(visitor()) as response:
        assert response.headers["Content-Encoding"] == "gzip"
        assert "no-store" in response.headers["Cache-Control"]
        sentences = (data["text"] for name, data in server_events(response.iter_lines()) if name == "sentence")
        for gate, expected in zip(gates, [FACT, SECOND_FACT], strict=True):
            assert next(sentences) == expected
            assert service.sql("SELECT state FROM ledger_call") == [("held",)]  # the model is still writing
            gate.set()
        list(sentences)


def test_200_streams_fit_in_the_default_100_connections(service, nodes, visitor):
    """On a slow machine the first calls time out before the last begins. Those streams end with quotes."""
    gate, begun = threading.Event(), []
    service.provider.will(Scripted([Text(f"{FACT} The", [FACT]), Pause(gate, pings=False)]))
    clients = [visitor() for _ in range(10)]

    def listen(number):
        with open_stream(clients[number % 10]) as response:
            events = server_events(response.iter_lines())
            begun.append(next(events))
            return dict(events)["done"]

    calls = len(service.provider.requests)
    with ThreadPoolExecutor(200) as pool:
        replies = pool.map(listen, range(200))
        try:
            eventually(lambda: len(begun) == 200 <= len(service.provider.requests) - calls)
            [(connections,)] = service.sql("SELECT count(*) FROM pg_stat_activity WHERE datname = current_database()")
        finally:
            gate.set()
    answered = [reply["turn"] for reply in replies if FACT in reply["text"]]
    assert service.sql("SELECT count(*) FROM agent_turn WHERE id::text = ANY(%s)", answered) == [(200,)]
    assert not any("database" in node.log.read_text() for node in nodes)
    assert service.sql("SHOW max_connections") == [("100",)]
    assert connections <= 2 * (8 + 6) + 1


def test_the_rate_limit_is_exact_across_nodes_and_cannot_be_dodged(service, visitor):
    service.provider.will(says(FACT))
    client = visitor()
    responses = all_at_once(MESSAGES + 15, lambda n: chat(client, headers={"X-Forwarded-For": f"192.0.2.{n}"}))
    assert Counter(response.status_code for response in responses) == {200: MESSAGES, 429: 15}
    assert chat(visitor()).status_code == 200
    assert not service.sql("SELECT key FROM agent_visitor WHERE key LIKE '%.%'")


def test_a_crowd_on_both_nodes_stays_within_one_cap(service, nodes, visitor):
    service.provider.will(Scripted([Pause(0.3), Text(FACT, [FACT])], output_tokens=1500))
    room, billed = 200_000, service.provider.bill
    raised = CAP - room - nodes[0].admin("spend").json()["spent_microusd"]
    service.sql("UPDATE ledger_meter SET spent_microusd = spent_microusd + %s", raised)
    try:
        clients = [visitor() for _ in range(3)]
        outcomes = Counter(all_at_once(60, lambda n: chat(clients[n % 3]).json()["outcome"]))
        assert outcomes["answered"] and outcomes["unavailable"] + outcomes["budget_exhausted"] > 40
        assert service.provider.bill - billed <= room
        assert nodes[0].admin("spend").json() == nodes[1].admin("spend").json()
    finally:
        service.sql("UPDATE ledger_meter SET spent_microusd = spent_microusd - %s", raised)
    service.assert_within_cap(nodes[1])


def test_a_conversation_goes_on_at_either_node(service, nodes):
    conversation, events, gate = service.stall_a_turn(nodes[0])
    assert chat(nodes[1].http, conversation=conversation).status_code == 409
    gate.set()
    list(events)
    nodes[1].ask(QUESTION, conversation=conversation)
    assert len(nodes[0].http.get(f"/api/conversations/{conversation}").json()["turns"]) == 2


def test_a_slow_mail_server_gets_one_mail_from_two_clusters(service, nodes):
    service.mail.may_answer.clear()
    try:
        request = service.approve_a_request(nodes[0], decided_on=nodes[1])
        assert nodes[0].admin(f"approvals/{request}/decision", {"decision": "approve"}).status_code == 409
        eventually(lambda: service.mails(request))
        service.sql("UPDATE django_q_ormq SET lock = now()")  # django-q2's retry
        service.recover_now(nodes[1])  # and ours
    finally:
        service.mail.may_answer.set()
    eventually(lambda: service.status(request) == "done")
    service.assert_promises_kept(nodes[1])


def test_the_owner_logs_in_and_uploads_through_the_proxy(service, nodes, nginx, visitor):
    link = nodes[0].run("setup", "--name", "Noor Verhagen", "--email", "noor@example.org").stdout.split()[-1]
    owner = visitor()
    form = owner.get(link, follow_redirects=True)
    token = re.search(r'name="csrfmiddlewaretoken" value="(.*?)"', form.text)[1]
    fields = {"csrfmiddlewaretoken": token, "new_password1": "tide and berth", "new_password2": "tide and berth"}
    home = owner.post(form.url, data=fields, headers={"Origin": nginx.url}, follow_redirects=True)
    assert (home.status_code, home.url.path) == (200, "/admin/")
    assert all(cookie.secure for cookie in owner.cookies.jar)

    large = {"files": {"files": ("notes.md", b"word " * 400_000)}, "headers": {"Origin": nginx.url}}
    token = {"csrfmiddlewaretoken": owner.cookies["csrftoken"]}
    assert owner.post("/admin/", data=token, **large).status_code == 200
    assert visitor().post("/admin/", files={"files": ("notes.md", b"word " * 30_000)}).status_code == 413


def test_an_edited_source_is_live_on_every_node(service, nodes):
    edited = FACT.replace("48", "52")
    (nodes[0].folder / "harbour.md").write_text(HARBOUR.replace(FACT, edited))
    try:
        for _ in range(2):
            nodes[0].run("import", "--publish", "harbour.md")
        assert service.sql("SELECT count(DISTINCT document_id), count(*) FROM knowledge_version") == [(1, 2)]
        service.provider.will(says(FACT, citing=edited))
        for node in nodes:
            text = node.ask("How many pilots does the harbour dashboard serve?")["text"]
            assert "52 pilots" in text and "48" not in text
        nodes[1].run("export", "exported")
        assert [edited in path.read_text() for path in (nodes[1].folder / "exported").iterdir()] == [True]
    finally:
        nodes[0].set_up()


def test_visitors_do_not_notice_that_a_node_stops(service, nodes, visitor):
    _, events, gate = service.stall_a_turn(nodes[1])
    nodes[1].process.terminate()
    eventually(lambda: not nodes[1].is_healthy())
    service.provider.will(answer_with_a_lie())
    client = visitor()
    assert [chat(client).json()["outcome"] for _ in range(6)] == ["answered"] * 6
    gate.set()
    assert list(events)[-1][1]["outcome"] == "answered"
    assert nodes[1].process.wait(30) == 0
    service.assert_promises_kept(nodes[0])
