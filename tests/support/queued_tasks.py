"""Runs what waits in django-q2's real queue, in the test's own process."""

from django.utils.module_loading import import_string
from django_q.models import OrmQ


def run_queued_tasks():
    while queued := OrmQ.objects.order_by("pk").first():
        task = queued.task
        queued.delete()
        import_string(task["func"])(*task["args"], **task["kwargs"])
