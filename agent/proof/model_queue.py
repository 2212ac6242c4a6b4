"""The line for the model. It is short and moves or gives up, so a crowd gets quotes instead of a growing delay."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Result = TypeVar("Result")


class Overloaded(Exception):
    """The line is full, or the work did not start or end in time."""


class ModelQueue:
    """Runs work one piece at a time, in order of arrival. One run of the model already uses every core."""

    def __init__(self, *, places: int, wait_seconds: float, run_seconds: float) -> None:
        self._places = threading.BoundedSemaphore(places)
        self._wait_seconds = wait_seconds
        self._run_seconds = run_seconds
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="checker")

    def run(self, work: Callable[[], Result]) -> Result:
        if not self._places.acquire(blocking=False):
            raise Overloaded
        started, abandoned = threading.Event(), threading.Event()

        def take_turn() -> Result:
            try:
                if abandoned.is_set():
                    raise Overloaded
                started.set()
                return work()
            finally:
                self._places.release()  # only here, so that a stuck model cannot gather work behind it

        future = self._thread.submit(take_turn)
        if not started.wait(self._wait_seconds):
            abandoned.set()
            raise Overloaded
        try:
            return future.result(self._run_seconds)
        except TimeoutError:
            raise Overloaded from None
