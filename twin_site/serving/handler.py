"""Django's ASGI handler, with one change of thread for each request."""

from collections.abc import AsyncIterator, Iterator

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse


class OneThreadHandler(ASGIHandler):
    """Every view is synchronous. Django would switch threads around each middleware, which is slow."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response = await sync_to_async(self.get_response)(request)
        if isinstance(response, StreamingHttpResponse) and not response.is_async:
            # WhiteNoise's files. Django would read each one whole, with a warning.
            response.streaming_content = _read_in_thread(iter(response))
        return response


async def _read_in_thread(parts: Iterator[bytes]) -> AsyncIterator[bytes]:
    while (part := await sync_to_async(lambda: next(parts, None))()) is not None:
        yield part
