"""The django-q2 cluster as a child of `twin serve`, in a process group of its own that it never outlives."""

import os
import signal
import time

import django


def main() -> None:
    parent = os.getppid()
    django.setup()
    from django_q.cluster import Cluster

    cluster = Cluster()  # its handler of SIGTERM lets running tasks finish
    cluster.start()
    while cluster.sentinel.is_alive() and os.getppid() == parent:
        time.sleep(0.2)
    os.killpg(0, signal.SIGKILL)


if __name__ == "__main__":
    main()
