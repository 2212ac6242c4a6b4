"""Run in `twin shell`, on the day that the data was stored: reads it, and does the work that was left waiting."""

import json
from datetime import datetime
from pathlib import Path

import time_machine
from django.conf import settings
from django.test import Client
from django.utils.module_loading import import_string
from django_q.models import Schedule

from approvals.models import ContactRequest
from knowledge.models import Document, Version
from tests.support.queued_tasks import run_queued_tasks
from twin_site.schedule import MINUTES_BETWEEN, schedule_upkeep


def report(seen_file):
    seen = json.loads(Path(seen_file).read_text())
    owner = Client(headers={"Host": "127.0.0.1", "Authorization": f"Bearer {settings.TWIN_ADMIN_TOKEN}"})
    with time_machine.travel(datetime.fromisoformat(seen["made_at"])):
        answers = {path: owner.get(path).json() for path in seen["answers"]}
        run_queued_tasks()
        for schedule in Schedule.objects.all():
            import_string(schedule.func)()
        schedule_upkeep()
        question = {"message": "How many pilots does the harbour dashboard serve?"}
        reply = owner.post("/api/chat", question, content_type="application/json").json()
    found = {
        "answers": answers,
        "reply": reply["text"],
        "versions": sorted(Version.objects.values_list("title", flat=True)),
        "published": sorted(Document.objects.published().values_list("published__title", flat=True)),
        "requests": dict(ContactRequest.objects.values_list("message", "status")),
        "schedules_are_todays": sorted(Schedule.objects.values_list("func", flat=True)) == sorted(MINUTES_BETWEEN),
    }
    print(json.dumps(found))
