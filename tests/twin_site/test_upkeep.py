from datetime import timedelta

import time_machine
from django.utils import timezone
from django.utils.module_loading import import_string
from django_q.models import Schedule, Task

from agent.models import Conversation, Turn, Visit, Visitor
from approvals.models import ContactRequest, Status
from ledger.models import Call, Meter
from tests.support.installation import FACT, QUESTION
from tests.support.provider import says
from twin_site import upkeep
from twin_site.schedule import MINUTES_BETWEEN, schedule_upkeep


def test_old_conversations_go_and_the_ledger_keeps_its_sums(harbour, provider, ask):
    provider.will(says(FACT))
    ask(QUESTION)
    spent = Call.objects.get().cost_microusd
    with time_machine.travel(timezone.now() + timedelta(days=89)):
        upkeep.forget()
        assert (Turn.objects.count(), Visit.objects.count(), Visitor.objects.count()) == (1, 0, 0)
    with time_machine.travel(timezone.now() + timedelta(days=91)):
        upkeep.forget()
    assert (Conversation.objects.count(), Turn.objects.count()) == (0, 0)
    assert Meter.objects.get().spent_microusd == Call.objects.get().cost_microusd == spent > 0


def test_old_messages_and_failed_tasks_go_but_no_approval_is_lost(db):
    now = timezone.now()
    ContactRequest.objects.bulk_create(ContactRequest(status=status) for status in Status)
    Task.objects.create(id="1", started=now, stopped=now, success=False)
    with time_machine.travel(now + timedelta(days=91)):
        upkeep.recover()
        upkeep.forget()
    assert set(ContactRequest.objects.values_list("status", flat=True)) == {
        "approved",
        "sending",
        "failed",
        "uncertain",
    }
    assert not Task.objects.exists()


def test_each_job_is_scheduled_once_and_can_run(db):
    schedule_upkeep()
    schedule_upkeep()
    assert sorted(Schedule.objects.values_list("func", flat=True)) == sorted(MINUTES_BETWEEN)
    for task in MINUTES_BETWEEN:
        import_string(task)()
