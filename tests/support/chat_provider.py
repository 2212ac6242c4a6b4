"""A scripted Chat Completions server on loopback, for the real SDK to talk to. It tests our code, never a model."""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

USAGE = {"prompt_tokens": 1000, "completion_tokens": 50, "total_tokens": 1050}


@dataclass
class Reply:
    deltas: list = field(default_factory=list)  # bytes among them go out as they are
    finish: str | None = "stop"
    usage: dict | None = field(default_factory=lambda: USAGE)
    status: int = 200
    error: str = ""


def writes(text, **options):
    return Reply([{"content": text[start : start + 3]} for start in range(0, len(text), 3)], **options)


def calls(tool, /, **arguments):
    opening = {"index": 0, "id": "call_1", "type": "function", "function": {"name": tool, "arguments": ""}}
    rest = [{"index": 0, "function": {"arguments": character}} for character in json.dumps(arguments)]
    return Reply([{"tool_calls": [piece]} for piece in [opening, *rest]], finish="tool_calls")


def number_of(request, phrase):
    """The number of the last passage in the request that holds the phrase."""
    text = "\n".join(message["content"] for message in request["messages"] if message["role"] != "assistant")
    return re.search(r"\[(\d+)\]", text[text.rindex(phrase) :])[1]


class ChatProvider(ThreadingHTTPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        self.script = lambda request: writes("[unknown]")
        self.requests = []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def will(self, *replies):
        """These in order, and the last one from then on. A function is given the request."""
        waiting = list(replies)

        def script(request):
            reply = waiting.pop(0) if len(waiting) > 1 else waiting[0]
            return reply(request) if callable(reply) else reply

        self.script = script


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        reply = self.server.script(request)
        self.send_response(reply.status)
        self.send_header("Content-Type", "text/event-stream" if reply.status == 200 else "application/json")
        self.end_headers()
        with suppress(ConnectionError):
            if reply.status == 200:
                self._stream(request, reply)
            else:
                self.wfile.write(json.dumps({"error": {"message": reply.error, "type": "api_error"}}).encode())

    def _stream(self, request, reply):
        for delta in reply.deltas:
            self.wfile.write(delta) if isinstance(delta, bytes) else self._chunk(choices=[{"index": 0, "delta": delta}])
        if reply.error:
            self._chunk(error={"message": reply.error})
        elif reply.finish:
            self._chunk(choices=[{"index": 0, "delta": {}, "finish_reason": reply.finish}])
            if reply.usage and request["stream_options"]["include_usage"]:
                self._chunk(choices=[], usage=reply.usage)
            self.wfile.write(b"data: [DONE]\n\n")

    def _chunk(self, **fields):
        self.wfile.write(f"data: {json.dumps(fields, ensure_ascii=False)}\n\n".encode())
