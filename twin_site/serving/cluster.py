"""The django-q2 cluster as a child of `twin serve`, in a process group of its own that it never outlives."""

import os
import select
import signal
import sys
import threading
from multiprocessing import Process
from uuid import uuid4

from django_q.cluster import Sentinel  # sets Django up
from django_q.scheduler import scheduler

from twin_site.serving.stopping import STOP_SECONDS


class InputClosed:
    """An event that is set when `twin serve` closes our standard input, or dies. A signal would miss the latter."""

    def wait(self, seconds: float) -> bool:
        return bool(select.select([sys.stdin], [], [], seconds)[0])

    def is_set(self) -> bool:
        return self.wait(0)


class Cluster(Sentinel):
    def guard(self) -> None:
        scheduler(broker=self.broker)  # django-q2 would wait half a minute, and after a crash there is work to do
        super().guard()

    def reincarnate(self, process: Process) -> None:
        is_busy = hasattr(process, "timer") and process.timer.value >= 0
        if (process.exitcode or 0) < 0 and not is_busy:
            # Killed while it waited on a queue, it took the queue's lock along. `twin serve` starts a new cluster.
            _end_group()
        super().reincarnate(process)

    def stop(self) -> None:
        signal.signal(signal.SIGALRM, _end_group)
        signal.alarm(STOP_SECONDS)
        super().stop()  # lets running tasks finish


def _end_group(*signal_arguments: object) -> None:
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    Cluster(stop_event=InputClosed(), start_event=threading.Event(), cluster_id=uuid4())
