"""What providers over HTTP share: how long to wait, what a failure may have cost, and a bound on tokens."""

import json
import time
import unicodedata
from contextlib import suppress
from typing import Any

import httpx2
from django.conf import settings

from agent.providers.interface import ProviderError

CONNECT_SECONDS = 5
SECONDS_TO_WRITE = 40  # of a turn's time. The rest may pass in silence, as a local model reads its prompt.
HIDDEN_PROMPT_TOKENS = 1000  # what a provider adds for tools, citations and its chat template

NEVER_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)
GATEWAY_TIMEOUTS = (504, 524)  # the gateway gave up, and the model behind it may have gone on


class Clock:
    """Ends a stream that outlasts the turn, or that has only been keeping its line open."""

    def __init__(self, deadline: float) -> None:
        self._deadline = deadline
        self._patience = max(settings.TWIN_TURN_SECONDS / 3, settings.TWIN_TURN_SECONDS - SECONDS_TO_WRITE)
        self._progress_at = time.monotonic()

    @property
    def timeout(self) -> httpx2.Timeout:
        return httpx2.Timeout(max(0.1, min(self._patience, self._deadline - time.monotonic())), connect=CONNECT_SECONDS)

    def tick(self, *, progress: bool) -> None:
        now = time.monotonic()
        if progress:
            self._progress_at = now
        if now > min(self._deadline, self._progress_at + self._patience):
            raise ProviderError("The reply took too long", retryable=False)


def status_error(response: httpx2.Response, *, kind: str | None, words: str) -> ProviderError:
    status, wait = response.status_code, 0.0
    with suppress(ValueError):
        wait = float(response.headers.get("retry-after", 0))
    free = status not in GATEWAY_TIMEOUTS
    return ProviderError(
        f"The provider answered {status} {str(kind or '')[:40]}".strip(),
        retryable=free and (status in (408, 409, 429) or status >= 500),
        free=free,
        wait=wait,
        status=status,
        words=words,
    )


def connection_error(error: Exception) -> ProviderError:
    cause = error if isinstance(error, httpx2.HTTPError) else error.__cause__ or error
    if isinstance(cause, httpx2.ReadTimeout):  # another try would be paid for too, while the visitor waits
        return ProviderError("The reply took too long", retryable=False)
    summary = f"The connection failed: {type(cause).__name__}"
    return ProviderError(summary, retryable=True, free=isinstance(cause, NEVER_CONNECTED))


def most_tokens(request_part: object) -> int:
    """A token is never less than a byte, counted before or after a tokenizer's NFKC, which can lengthen text."""
    text = json.dumps(request_part, ensure_ascii=False)
    return max(len(form.encode(errors="replace")) for form in (text, unicodedata.normalize("NFKC", text)))


def sendable(echo: object) -> Any:
    """A model's own output goes back to it, and a lone surrogate in that could not be sent."""
    return json.loads(json.dumps(echo, ensure_ascii=False).encode(errors="ignore"))
