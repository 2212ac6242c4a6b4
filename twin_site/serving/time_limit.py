"""Hangs up on a client that stalls. uvicorn would wait for ever, so a thousand of them shut all others out."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

REQUEST_SECONDS = 20
SLOWEST_BODY = 4096  # bytes a second: each so many earn one more second
TIMED_OUT = b"HTTP/1.1 408 Request Timeout\r\ncontent-length: 0\r\nconnection: close\r\n\r\n"


class TimedProtocol(HttpToolsProtocol):
    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._renew()
        self._timer = self.loop.call_later(REQUEST_SECONDS, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def on_body(self, body: bytes) -> None:
        if not self.cycle.response_complete:  # a refused body earns nothing
            self._due += len(body) / SLOWEST_BODY
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._renew()
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._renew()
        super().on_response_complete()

    def resume_writing(self) -> None:
        self._renew()
        super().resume_writing()

    def _renew(self) -> None:
        self._due = self.loop.time() + REQUEST_SECONDS

    def _check(self) -> None:
        cycle = self.cycle
        if cycle and not (cycle.more_body or cycle.response_complete or self.flow.write_paused):
            self._renew()  # it is the client that waits for us
        if (left := self._due - self.loop.time()) > 0:
            self._timer = self.loop.call_later(min(left, REQUEST_SECONDS), self._check)
            return
        if not (self.transport.is_closing() or (cycle and cycle.response_started)):
            self.transport.write(TIMED_OUT)
        self.transport.abort()
