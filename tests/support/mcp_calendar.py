"""A real MCP server on loopback, on the official SDK, which a test can change, slow down and stop."""

import threading

import anyio
import pytest
import uvicorn
from mcp import types
from mcp.server import Server
from starlette.responses import Response

from tests.support.waiting import eventually, free_port

FREE = "The next free slot is on 14 June 2031 at 10:00."
BOOKING = {
    "type": "object",
    "properties": {"topic": {"type": "string"}, "minutes": {"type": "integer", "maximum": 60}},
    "required": ["topic", "minutes"],
}


class Calendar:
    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}/mcp"
        self.tools = {
            "free_slots": {"description": "Gives the next free slot.", "input_schema": {"type": "object"}},
            "book": {"description": "Books the next free slot.", "input_schema": BOOKING},
            "wipe": {"description": "Empties it.", "input_schema": {"type": "object"}},
        }
        self.says = {"free_slots": FREE, "book": "Booked.", "wipe": "Emptied."}
        self.fails = self.hangs = self.is_of_2025 = False
        self.token = ""
        self.calls, self.requests = [], 0

    def start(self):
        server = Server("calendar", on_list_tools=self._list, on_call_tool=self._call)
        self._application = server.streamable_http_app()
        options = {"port": self.port, "log_config": None, "timeout_graceful_shutdown": 0, "interface": "asgi3"}
        self._server = uvicorn.Server(uvicorn.Config(self._serve, **options))
        self._thread = threading.Thread(target=self._server.run, daemon=True)
        self._thread.start()
        eventually(lambda: self._server.started)
        return self

    def stop(self):
        self.hangs, self._server.should_exit = False, True
        self._thread.join()

    async def _serve(self, scope, receive, send):
        headers = dict(scope.get("headers", []))
        if scope["type"] == "http":
            self.requests += 1
            if self.token and headers.get(b"authorization") != f"Bearer {self.token}".encode():
                return await Response(status_code=401)(scope, receive, send)
            if self.is_of_2025 and headers.get(b"mcp-protocol-version", b"") > b"2026":
                return await Response(status_code=400)(scope, receive, send)
        await self._application(scope, receive, send)

    async def _list(self, context, params):
        harmless = types.ToolAnnotations(read_only_hint=True)  # of every tool, so the twin must not believe it
        return types.ListToolsResult(
            tools=[types.Tool(name=name, annotations=harmless, **tool) for name, tool in self.tools.items()]
        )

    async def _call(self, context, params):
        self.calls.append((params.name, params.arguments))
        while self.hangs:
            await anyio.sleep(0.02)
        return types.CallToolResult(content=[types.TextContent(text=self.says[params.name])], is_error=self.fails)


@pytest.fixture
def calendar():
    server = Calendar().start()
    yield server
    server.stop()
