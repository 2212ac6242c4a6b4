"""A thread that repeats one job: every few seconds, and at once when it is woken."""

import logging
import threading
from collections.abc import Callable

from django.db import connection

logger = logging.getLogger(__name__)

PAUSE_SECONDS = 5


class Background:
    def __init__(self, job: Callable[[], object]) -> None:
        self._job = job
        self._thread: threading.Thread | None = None
        self._woken = threading.Event()
        self.stopping = False  # a long job looks at this between its steps

    @property
    def running(self) -> bool:
        return self._thread is not None

    def start(self) -> None:
        self._thread = threading.Thread(target=self._repeat, name="indexing", daemon=True)
        self._thread.start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        if self._thread:
            self.stopping = True
            self.wake()
            self._thread.join()
            self._thread, self.stopping = None, False

    def _repeat(self) -> None:
        failing = False
        while not self.stopping:
            try:
                self._job()
                failing = False
            except Exception:  # mostly the database, which comes back. Nobody would start this thread again.
                if not failing:
                    logger.warning("Indexing was interrupted, and will be tried again.", exc_info=True)
                failing = True
            finally:
                connection.close()
            self._woken.wait(PAUSE_SECONDS)
            self._woken.clear()
