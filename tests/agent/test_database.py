import pytest
from django.db import connection

from ledger import meters
from tests.support.installation import FACT, QUESTION
from tests.support.provider import says


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite always waits for its disk.")
@pytest.mark.django_db(transaction=True)
def test_the_hold_and_the_stored_turn_wait_for_the_disk(harbour, provider, ask):
    waits = {}

    def watch(execute, statement, *arguments):
        if statement == meters.HOLD or statement.startswith('INSERT INTO "agent_turn"'):
            waits[statement] = connection.connection.execute("SHOW synchronous_commit").fetchone()[0]
        return execute(statement, *arguments)

    provider.will(says(FACT))
    with connection.execute_wrapper(watch):
        assert ask(QUESTION)["text"] == FACT
    assert list(waits.values()) == ["on", "on"]
