"""The limit itself, on a real uvicorn with a small application and a short time."""

import asyncio
import socket
import threading
import time
from contextlib import suppress

import pytest
import uvicorn

from tests.support.waiting import eventually
from twin_site.serving import time_limit

SECONDS = 0.5
GET = b"GET / HTTP/1.1\r\n\r\n"


async def application(scope, receive, send):
    while scope["path"] != "/refused" and (await receive()).get("more_body"):
        pass
    await send({"type": "http.response.start", "status": 200})
    if scope["path"] == "/stream":
        await asyncio.sleep(2.5 * SECONDS)
    for _ in range(30 if scope["path"] == "/large" else 0):
        await send({"type": "http.response.body", "body": bytes(1_000_000), "more_body": True})
    await send({"type": "http.response.body", "body": b"the end"})


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setattr(time_limit, "REQUEST_SECONDS", SECONDS)
    options = {"lifespan": "off", "log_config": None, "ws": "none", "timeout_keep_alive": 600}
    server = uvicorn.Server(uvicorn.Config(application, port=0, http=time_limit.TimedProtocol, **options))
    thread = threading.Thread(target=server.run)
    thread.start()
    eventually(lambda: server.started)
    yield server
    server.should_exit = server.force_exit = True
    thread.join()


@pytest.fixture
def client(server):
    with socket.create_connection(server.servers[0].sockets[0].getsockname(), timeout=30) as client:
        yield client


def until_closed(client):
    return b"".join(iter(lambda: client.recv(65536), b""))


@pytest.mark.parametrize("sent", [b"", b"POST / HTTP/1.1\r\nHos", b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\nhalf"])
def test_a_half_sent_request_gets_408(client, sent):
    client.sendall(sent)
    assert until_closed(client).startswith(b"HTTP/1.1 408")


@pytest.mark.parametrize(
    ("opening", "drop"),
    [
        (b"GET / HTTP/1.1\r\n", b"A: b\r\n"),
        (b"POST / HTTP/1.1\r\nContent-Length: 9999\r\n\r\n", b"x"),
        (b"POST /refused HTTP/1.1\r\nContent-Length: 999999999\r\n\r\n", bytes(4096)),
        (GET, b"\r\n"),
    ],
    ids=["headers", "body", "refused body", "between requests"],
)
def test_dripping_keeps_no_connection_open(client, opening, drop):
    client.sendall(opening)
    with pytest.raises(ConnectionError):
        for _ in range(600):
            client.sendall(drop)
            time.sleep(0.05)


def test_a_client_that_does_not_read_is_dropped(server, client):
    client.sendall(b"GET /large HTTP/1.1\r\n\r\n")
    client.recv(1)
    eventually(lambda: not server.server_state.connections)
    with suppress(ConnectionError):
        assert b"the end" not in until_closed(client)


def test_a_slow_upload_and_a_long_answer_take_their_time(client):
    client.sendall(b"POST /stream HTTP/1.1\r\nContent-Length: 40961\r\nConnection: close\r\n\r\n" + bytes(40960))
    time.sleep(2 * SECONDS)
    client.sendall(b"x")
    assert b"the end" in until_closed(client)
