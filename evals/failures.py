"""Fails every Nth request to the model at the transport, so that the SDK, the retries and the ledger all meet it."""

from collections import Counter
from collections.abc import Iterator
from itertools import count, cycle

import httpx2

REFUSALS = {"overload": (529, "overloaded_error"), "rate limit": (429, "rate_limit_error")}
PAID_PATHS = ("/messages", "/chat/completions")
KINDS = (*REFUSALS, "timeout", "cut stream")


class FailingTransport(httpx2.BaseTransport):
    """Only a cut stream reaches the provider, and the ledger charges it as it does any call that broke off."""

    def __init__(self, *, every: int) -> None:
        self.injected: Counter[str] = Counter()
        self._every, self._numbers, self._kinds = every, count(1), cycle(KINDS)
        self._network = httpx2.Client()  # unlike a bare transport, it follows HTTPS_PROXY

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        if not request.url.path.endswith(PAID_PATHS) or next(self._numbers) % self._every:
            return self._network.send(request, stream=True)
        kind = next(self._kinds)
        if kind == "cut stream":
            return self._cut(self._network.send(request, stream=True))
        self.injected[kind] += 1
        if kind == "timeout":
            raise httpx2.ConnectTimeout("Injected", request=request)
        status, error = REFUSALS[kind]
        return httpx2.Response(status, json={"error": {"type": error, "message": "Injected"}})

    def close(self) -> None:
        self._network.close()

    def _cut(self, response: httpx2.Response) -> httpx2.Response:
        if not response.is_success:
            return response  # it failed without our help
        self.injected["cut stream"] += 1
        return httpx2.Response(200, headers={"content-type": "text/event-stream"}, content=_first_event(response))


def _first_event(response: httpx2.Response) -> Iterator[bytes]:
    """It holds no whole sentence: a call that has shown a sentence is never retried."""
    try:
        for line in response.iter_lines():
            yield f"{line}\n".encode()
            if not line:
                break
    finally:
        response.close()
    raise httpx2.RemoteProtocolError("Injected")
