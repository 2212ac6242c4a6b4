import resource
import socket
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.installation import FACT, QUESTION, Installation
from tests.support.waiting import eventually

pytestmark = pytest.mark.processes

HALF_SENT = [
    b"POST /api/chat HTTP/1.1\r\nHost: 127.0",
    b"POST /admin/login/ HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 500\r\n\r\nusername=",
]


@pytest.fixture(scope="module")
def twin(tmp_path_factory):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    with Installation(tmp_path_factory.mktemp("up")).set_up().serving() as twin:
        yield twin


@contextmanager
def full_disk(twin):
    """No file of the web worker may grow."""
    [worker] = twin.children("spawn_main")
    before = worker.rlimit(resource.RLIMIT_FSIZE)
    worker.rlimit(resource.RLIMIT_FSIZE, ((twin.folder / "data" / "twin.sqlite3-wal").stat().st_size, before[1]))
    try:
        yield
    finally:
        worker.rlimit(resource.RLIMIT_FSIZE, before)


def test_a_thousand_half_sent_requests_shut_nobody_out_for_long(twin):
    with ExitStack() as held:
        for number in range(1100):
            held.enter_context(socket.create_connection(("127.0.0.1", twin.port))).sendall(HALF_SENT[number % 2])
        eventually(lambda: not twin.is_healthy())
        eventually(twin.is_healthy, 60)
        assert FACT in twin.ask(QUESTION)["text"]
    assert "Traceback" not in twin.log.read_text()


def test_the_health_check_fails_on_a_full_disk_until_there_is_room(twin):
    with full_disk(twin):
        eventually(lambda: twin.http.post("/api/chat", json={"message": QUESTION}).status_code == 503)
        eventually(lambda: not twin.is_healthy(), 10)
        assert "disk full" in twin.http.get("/healthz").json()["detail"]
    assert twin.http.get("/healthz").json()["indexing"] == 0
    assert FACT in twin.ask(QUESTION)["text"]
