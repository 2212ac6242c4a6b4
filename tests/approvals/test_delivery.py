from threading import Thread
from unittest.mock import patch
from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection, transaction
from django_q.models import OrmQ

from approvals import delivery, services
from approvals.mail import mailto_link
from approvals.models import ContactRequest
from knowledge.languages import CODES, table
from knowledge.services import save_profile
from tests.approvals.support import later, status_of
from tests.support.waiting import all_at_once, eventually


def test_approval_sends_one_mail_that_introduces_the_two(mail_server, waiting, run_tasks):
    run_tasks()
    assert not mail_server.holding("Coffee")
    services.approve(request_id=waiting.pk, note="Graag, in het café.")
    run_tasks()
    delivery.deliver(waiting.pk)
    [mail] = mail_server.holding("Coffee on Monday?")
    assert (mail["To"], mail["Cc"], mail["Reply-To"]) == ("sam@example.org", "noor@example.org", "noor@example.org")
    assert "Graag, in het café." in mail.get_content()
    assert status_of(waiting) == "done"


def test_a_rejected_or_undecided_request_is_never_sent(mail_server, waiting):
    delivery.deliver(waiting.pk)
    services.reject(request_id=waiting.pk)
    delivery.deliver(waiting.pk)
    with pytest.raises(services.AlreadyDecided):
        services.retry(request_id=waiting.pk)
    assert (status_of(waiting), mail_server.mails) == ("rejected", [])


def test_the_task_commits_with_the_decision_or_not_at_all(waiting, mail_server):
    with transaction.atomic():
        services.approve(request_id=waiting.pk)
        assert OrmQ.objects.count() == 1
        transaction.set_rollback(True)
    assert (status_of(waiting), OrmQ.objects.count()) == ("pending", 0)


def test_a_visitors_text_cannot_become_a_header(harbour, mail_server, run_tasks):
    request = services.queue_request(name="Sam\r\nBcc: x@example.org", email="sam@example.org", message="a\n.\nBcc: b")
    services.approve(request_id=request.pk)
    run_tasks()
    [mail] = mail_server.holding("> Bcc: b")
    assert mail["Bcc"] is None


def test_a_server_that_was_down_gets_the_mail_once_when_it_returns(waiting, mail_server, run_tasks):
    mail_server.stop()
    services.approve(request_id=waiting.pk)
    run_tasks()
    assert status_of(waiting) == "failed" and "connection" in waiting.error
    mail_server.start()
    with later(minutes=2):
        delivery.resume_deliveries()
        delivery.resume_deliveries()
        run_tasks()
    assert (status_of(waiting), len(mail_server.mails)) == ("done", 1)


@pytest.mark.parametrize(("answer", "tried_again"), [("451 Try later", True), ("554 Never", False)])
def test_only_a_passing_refusal_is_retried_unasked(waiting, mail_server, run_tasks, answer, tried_again):
    mail_server.answer = answer
    services.approve(request_id=waiting.pk)
    run_tasks()
    assert status_of(waiting) == "failed" and answer[:3] in waiting.error
    assert bool(waiting.deliver_at) == tried_again


def test_a_refused_visitor_is_a_failure_even_though_the_owner_is_accepted(waiting, mail_server, run_tasks):
    mail_server.refused_recipients.add("sam@example.org")
    services.approve(request_id=waiting.pk)
    run_tasks()
    assert (status_of(waiting), mail_server.mails) == ("failed", [])


def test_a_mail_without_an_answer_is_left_to_the_owner(waiting, mail_server, run_tasks):
    mail_server.answer = None
    services.approve(request_id=waiting.pk)
    run_tasks()
    with later(days=1):
        delivery.resume_deliveries()
        run_tasks()
    assert (status_of(waiting), len(mail_server.mails)) == ("uncertain", 1)


def test_a_slow_delivery_is_not_picked_up_again(transactional_db, waiting, mail_server, run_tasks):
    mail_server.may_answer.clear()
    services.approve(request_id=waiting.pk)
    first = Thread(target=lambda: (delivery.deliver(waiting.pk), connection.close()))
    first.start()
    eventually(lambda: mail_server.mails)
    with later(minutes=2):
        delivery.resume_deliveries()
        run_tasks()
    mail_server.may_answer.set()
    first.join()
    assert (status_of(waiting), len(mail_server.mails)) == ("done", 1)


def test_without_a_server_the_owner_gets_a_link_and_a_later_server_sends_nothing(waiting, request, run_tasks):
    services.approve(request_id=waiting.pk)
    assert status_of(waiting) == "approved"
    assert "Coffee on Monday?" in parse_qs(urlsplit(mailto_link(waiting)).query)["body"][0]
    mail_server = request.getfixturevalue("mail_server")
    delivery.resume_deliveries()
    run_tasks()
    assert mail_server.mails == []


def test_the_owner_is_told_at_most_hourly_and_without_the_visitors_text(harbour, mail_server, run_tasks):
    for number in range(3):
        services.queue_request(name="Wombat", email="wombat@example.org", message=f"Wombat {number}")
        run_tasks()
    assert [mail["To"] for mail in mail_server.mails] == ["noor@example.org"]
    for hours in (2, 4):
        with later(hours=hours):
            delivery.announce_waiting()
    assert [mail["Subject"][:9] for mail in mail_server.mails] == ["A message", "3 message"]
    assert not any("ombat" in mail.as_string() for mail in mail_server.mails)


def test_an_old_request_expires_and_cannot_be_approved(waiting):
    with later(days=15):
        services.expire_old_requests()
    with pytest.raises(services.AlreadyDecided):
        services.approve(request_id=waiting.pk)
    assert status_of(waiting) == "expired"


def test_a_repeated_request_is_queued_once(transactional_db):
    queued = all_at_once(8, lambda n: services.queue_request(name="Sam", email="s@example.org", message="Hi" + " " * n))
    assert {request.pk for request in queued} == {ContactRequest.objects.get().pk}


def test_of_many_decisions_at_once_one_counts(transactional_db, waiting, mail_server):
    results = all_at_once(8, lambda n: services.approve(request_id=waiting.pk))
    assert (results.count(None), OrmQ.objects.count()) == (1, 1)


def test_a_repeat_tells_that_it_was_declined_however_late_that_was(waiting):
    assert not waiting.is_repeat
    with later(days=3):
        services.reject(request_id=waiting.pk)
        again = services.queue_request(name="Sam", email="Sam@example.org", message="coffee on  Monday?")
    assert (again.pk, again.status, again.is_repeat) == (waiting.pk, "rejected", True)


def test_addresses_at_two_domains_are_no_repeat(db):
    queued = [services.queue_request(name="A", email=f"a@{host}.de", message="Hi") for host in ("straße", "strasse")]
    assert queued[0] != queued[1]


@pytest.mark.parametrize("language", [*CODES, "ja", ""])
def test_the_mail_is_in_the_visitors_language_or_else_in_english(harbour, mail_server, run_tasks, language):
    request = services.queue_request(name="{owner}", email="s@example.org", message="{0} {x}", language=language)
    services.approve(request_id=request.pk, note="Ja")
    run_tasks()
    [mail], words = mail_server.holding("> {0} {x}"), table(language if language in CODES else "en", "mail")
    assert words.keys() == table("en", "mail").keys()
    assert mail["Subject"] == words["subject"].format(owner="Noor Verhagen")
    assert mail.get_content().startswith(words["greeting"].format(visitor="{owner}"))


def test_what_was_approved_is_sent_whatever_changes_afterwards(waiting, mail_server, run_tasks):
    services.approve(request_id=waiting.pk)
    save_profile(name="Someone Else", email="else@example.org")
    run_tasks()
    assert mail_server.envelopes[0].rcpt_tos == ["sam@example.org", "noor@example.org"]
    assert "Someone Else" not in mail_server.mails[0].as_string()


def test_a_crash_before_handing_over_is_mended_unaided(waiting, mail_server, run_tasks):
    services.approve(request_id=waiting.pk)
    with patch("approvals.delivery.Delivery.hand_over", side_effect=SystemExit), pytest.raises(SystemExit):
        run_tasks()
    assert (status_of(waiting), mail_server.mails) == ("sending", [])
    with later(seconds=30):
        delivery.resume_deliveries()
        run_tasks()
    assert (status_of(waiting), len(mail_server.mails)) == ("done", 1)


def test_a_slow_attempt_that_was_presumed_dead_causes_no_second_mail(transactional_db, waiting, mail_server):
    mail_server.may_greet.clear()
    services.approve(request_id=waiting.pk)
    first, second = (Thread(target=lambda: (delivery.deliver(waiting.pk), connection.close())) for _ in range(2))
    first.start()
    eventually(lambda: mail_server.greeted == 1)
    with later(seconds=30):
        second.start()
        eventually(lambda: mail_server.greeted == 2)
        mail_server.may_greet.set()
        first.join()
        second.join()
    assert (status_of(waiting), len(mail_server.mails)) == ("done", 1)
