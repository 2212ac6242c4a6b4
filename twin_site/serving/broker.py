"""django-q2's database queue, with one worker of each node kept free for mail and upkeep."""

import logging
import time

from django.db import Error as DatabaseError
from django.utils import timezone
from django_q.brokers.orm import ORM
from django_q.conf import Conf
from django_q.models import OrmQ

logger = logging.getLogger(__name__)

QUICK_TASKS = ("approvals.", "twin_site.")  # any other, such as an import or an eval run, may take many minutes
OUTAGE_POLL_SECONDS = 1


class Broker(ORM):
    _long_tasks: frozenset[int] = frozenset()  # those that this node took; a task's row goes when it has finished
    _has_database = True

    def dequeue(self) -> list[tuple[int, str]]:
        try:
            queued = self._take_next()
        except DatabaseError as error:
            if self._has_database:
                logger.warning("Background tasks wait for the database (%s).", type(error).__name__)
            self._has_database = False
            time.sleep(OUTAGE_POLL_SECONDS)
            return []
        self._has_database = True
        if queued is None:
            time.sleep(Conf.POLL)
            return []
        return [(queued.pk, queued.payload)]

    def _take_next(self) -> OrmQ | None:
        rows, now = self.get_connection().filter(key=self.list_key), timezone.now()
        self._long_tasks = frozenset(rows.filter(pk__in=self._long_tasks, lock__gt=now).values_list("pk", flat=True))
        for queued in rows.filter(lock__lt=now).order_by("pk"):
            is_quick = str(queued.func()).startswith(QUICK_TASKS)
            has_room = is_quick or len(self._long_tasks) < Conf.WORKERS - 1
            if has_room and rows.filter(pk=queued.pk, lock=queued.lock).update(lock=self.timeout(queued)):
                if not is_quick:
                    self._long_tasks |= {queued.pk}
                return queued
        return None
