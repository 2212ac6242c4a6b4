import socket
import time
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def eventually(condition, seconds=60):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still not so after {seconds} s"
        time.sleep(0.05)
    return value


def all_at_once(count, action):
    """Calls action(n) in so many threads, each with its own connection. An exception is returned as the result."""
    start = Barrier(count)

    def run(number):
        start.wait()
        try:
            return action(number)
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
