"""A twin in real processes on PostgreSQL, with a provider and a mail server, and the promises that it must keep."""

import threading
from contextlib import contextmanager
from dataclasses import dataclass, field
from uuid import uuid4

import psutil

from tests.support.installation import FACT, OWN_WORDS, QUESTION, SECOND_FACT, Installation
from tests.support.mail import MailServer
from tests.support.postgres import PASSWORD, sql
from tests.support.provider import Pause, Scripted, ScriptedProvider, Text
from tests.support.waiting import eventually

LIE = "The harbour dashboard serves 480 pilots."
API_KEY = "a-key-for-tests"
SECRET_KEY = "a-secret-that-all-nodes-share-" * 2
RECOVER = "from django_q.tasks import *; assert fetch(async_task('twin_site.upkeep.recover'), wait=60_000).success"


def answer_with_a_lie(gate=None):
    """A true sentence, a false one, and after the gate another true one."""
    pause = [Pause(gate, pings=True)] if gate else []
    blocks = [Text(FACT, [FACT]), Text(f" {LIE}", [FACT]), *pause, Text(f" {SECOND_FACT}", [SECOND_FACT])]
    return Scripted(blocks)


@dataclass
class Service:
    database: str
    provider: ScriptedProvider
    mail: MailServer
    shown: list = field(default_factory=list)  # every sentence that a visitor got
    approved: dict = field(default_factory=dict)  # the text of each approved request, by its id

    def node(self, folder, **settings):
        shared = {
            "DATABASE_URL": self.database,
            "TWIN_SECRET_KEY": SECRET_KEY,
            "ANTHROPIC_API_KEY": API_KEY,
            "ANTHROPIC_BASE_URL": self.provider.url,
            "EMAIL_URL": self.mail.url,
            "TWIN_DAILY_BUDGET_USD": "20",
            "TWIN_VISITOR_SHARE": "1",
            "TWIN_REUSE_ANSWERS": "false",  # each turn has to meet the provider
        }
        return Installation(folder, **shared | settings)

    def sql(self, statement, *values):
        return sql(self.database, statement, *values)

    def watch(self, events):
        for name, data in events:
            if name == "sentence":
                self.shown.append(data)
            yield name, data

    def stall_a_turn(self, node):
        """Returns once its first sentence is shown: the conversation, the remaining events, and the gate to open."""
        gate = threading.Event()
        self.provider.will(answer_with_a_lie(gate))
        events = self.watch(node.stream(QUESTION))
        (_, start), (_, first) = next(events), next(events)
        assert first["text"] == FACT
        self.provider.will(answer_with_a_lie())
        return start["conversation"], events, gate

    def approve_a_request(self, node, *, decided_on=None):
        text = f"Shall we talk about {uuid4().hex[:8]}x?"
        details = {"name": "Sam Visser", "email": "sam@example.com", "message": text}
        request = node.http.post("/api/contact", json=details).json()["id"]
        assert (decided_on or node).admin(f"approvals/{request}/decision", {"decision": "approve"}).status_code == 200
        self.approved[request] = text
        return request

    def status(self, request):
        return self.sql("SELECT status FROM approvals_contactrequest WHERE id = %s", request)[0][0]

    def mails(self, request):
        return len(self.mail.holding(self.approved[request]))

    def let_time_pass(self):
        """As if the crash were ten minutes ago. The cluster's scheduler has to notice that by itself."""
        for table, column in [
            ("ledger_call", "created_at"),
            ("agent_conversation", "busy_until"),
            ("approvals_contactrequest", "attempted_at"),
            ("approvals_contactrequest", "deliver_at"),
            ("django_q_schedule", "next_run"),
        ]:
            self.sql(f"UPDATE {table} SET {column} = {column} - interval '10 minutes'")

    def recover_now(self, node):
        """Spares the wait for the scheduler. The cluster still does the work."""
        self.let_time_pass()
        node.python(RECOVER)

    def assert_promises_kept(self, node):
        eventually(node.is_healthy)
        self.provider.will(answer_with_a_lie())
        *_, (_, reply) = self.watch(node.stream(QUESTION))
        assert reply["outcome"] == "answered" and reply["engine"] != "search"
        request = self.approve_a_request(node)
        eventually(lambda: self.status(request) == "done")

        eventually(lambda: node.admin("spend").json()["held_microusd"] == 0)
        self.assert_within_cap(node)
        for request in self.approved:
            assert (self.status(request), self.mails(request)) in [("done", 1), ("uncertain", 1), ("uncertain", 0)]
        proven = {FACT, SECOND_FACT, OWN_WORDS, f"{FACT} {SECOND_FACT}"}
        assert {sentence["text"] for sentence in self.shown if sentence["status"] != "notice"} <= proven
        private = [QUESTION, LIE, "sam@example.com", API_KEY, SECRET_KEY, PASSWORD, *self.approved.values()]
        assert [text for text in private if text in node.log.read_text()] == []

    def assert_within_cap(self, node):
        spend = node.admin("spend").json()
        assert self.provider.bill - 1e-6 <= spend["spent_microusd"] <= spend["cap_microusd"]


@contextmanager
def service_on(postgres):
    mail = MailServer().start()
    try:
        with ScriptedProvider() as provider:
            yield Service(postgres.new_database(), provider, mail)
        assert not provider.mistakes
    finally:
        mail.stop()


def are_gone(processes):
    return not any(_is_alive(process) for process in processes)


def _is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
