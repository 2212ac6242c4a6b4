"""Django's ASGI handler, with one change of thread for each request, to a thread that is used again."""

from collections import deque
from collections.abc import AsyncIterator, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse

IDLE_THREADS = 16


class OneThreadHandler(ASGIHandler):
    """Every view is synchronous. Django would switch threads around each middleware, which is slow."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._idle: deque[ThreadPoolExecutor] = deque(maxlen=IDLE_THREADS)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        """Lends each request a thread. Django would start a new one, which must set up its database wrapper again."""
        thread = self._idle.pop() if self._idle else ThreadPoolExecutor(max_workers=1)
        async with ThreadSensitiveContext(executor=thread):
            await super().__call__(scope, receive, send)
        self._idle.append(thread)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response = await sync_to_async(self.get_response)(request)
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            # WhiteNoise's files. Django would read each one whole, with a warning.
            response.streaming_content = _read_in_thread(iter(response))
        return response


async def _read_in_thread(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
        yield part
