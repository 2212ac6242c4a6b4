"""Runs a stateful property test against the database, each example from a clean slate."""

from django.db import transaction
from hypothesis import settings
from hypothesis.stateful import RuleBasedStateMachine, run_state_machine_as_test
from time_machine import travel


class DatabaseMachine(RuleBasedStateMachine):
    """`self.clock` moves the time."""

    def __init__(self):
        super().__init__()
        self._travel, self._atomic = travel("2026-03-28 20:00 +0000", tick=False), transaction.atomic()
        self.clock = self._travel.start()
        self._atomic.__enter__()

    def teardown(self):
        transaction.set_rollback(True)
        self._atomic.__exit__(None, None, None)
        self._travel.stop()


def run_machine(machine):
    run_state_machine_as_test(machine, settings=settings(max_examples=20, stateful_step_count=30))
