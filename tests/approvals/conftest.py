import pytest

from approvals.services import queue_request


@pytest.fixture
def waiting(harbour):
    return queue_request(name="Sam", email="sam@example.org", message="Coffee on Monday?")
