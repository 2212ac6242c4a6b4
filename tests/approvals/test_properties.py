from contextlib import suppress
from datetime import timedelta
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import initialize, invariant, rule

from approvals import delivery, services
from tests.support.machines import DatabaseMachine, run_machine


def test_any_order_of_events_mails_only_what_the_owner_allowed(harbour, mail_server):
    class Approval(DatabaseMachine):
        @initialize()
        def queue(self):
            mail_server.mails.clear()
            self.request = services.queue_request(name="Sam", email="sam@example.org", message="Coffee?")
            self.decisions = self.allowed = 0

        @rule(decide=st.sampled_from([services.approve, services.approve, services.reject]))
        def decide(self, decide):
            with suppress(services.AlreadyDecided):
                decide(request_id=self.request.pk)
                self.decisions += 1
                self.allowed += decide is services.approve

        @rule()
        def owner_retries(self):
            with suppress(services.AlreadyDecided):
                services.retry(request_id=self.request.pk)
                self.allowed += self.request.status == "uncertain"  # only then does the owner risk a second mail

        @rule(answer=st.sampled_from(["250 OK", "451 Later", "554 Never", None]))
        def a_task_runs(self, answer):
            mail_server.answer = answer
            delivery.deliver(self.request.pk)

        @rule()
        def a_task_dies_in_mid_send(self):
            mail_server.answer = "250 OK"
            with patch("approvals.smtp.EmailBackend.close", side_effect=SystemExit), suppress(SystemExit):
                delivery.deliver(self.request.pk)

        @rule()
        def a_task_dies_before_it_hands_over(self):
            with patch("approvals.delivery.Delivery.hand_over", side_effect=SystemExit), suppress(SystemExit):
                delivery.deliver(self.request.pk)

        @rule(minutes=st.sampled_from([2, 40, 30_000]))
        def upkeep_runs(self, minutes):
            self.clock.shift(timedelta(minutes=minutes))
            services.expire_old_requests()
            delivery.resume_deliveries()

        @invariant()
        def mails_match_decisions(self):
            self.request.refresh_from_db()
            assert self.decisions <= 1
            assert len(mail_server.mails) <= self.allowed
            assert mail_server.mails or self.request.status != "done"
            assert self.request.handed_over_at or self.request.status != "uncertain"
            assert not self.allowed or self.request.status not in ("pending", "rejected", "expired")

    run_machine(Approval)
