"""A scripted Messages API on loopback, for the real SDK to talk to. It tests our code, never a model.

provider.will(says(FACT), refuses(529))       # these in order, and the last one from then on
provider.script = lambda request: Scripted(…)  # or decide for each request
"""

import hashlib
import json
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from uuid import uuid4

BYTES_A_TOKEN = 3
RATES = {"input_tokens": 2, "cache_creation_input_tokens": 2.5, "cache_read_input_tokens": 0.1, "output_tokens": 10}


@dataclass
class Text:
    """A text block. `cites` holds phrases of the sources in the request, or ready-made citations."""

    text: str
    cites: list = field(default_factory=list)


@dataclass
class Tool:
    name: str
    arguments: dict


@dataclass
class Pause:
    """Between blocks: waits some seconds, or for an event. With `pings` the line stays alive meanwhile."""

    until: float | threading.Event
    pings: bool = False


@dataclass
class Scripted:
    blocks: list = field(default_factory=list)
    stop: str | None = "end_turn"  # None hangs up before the closing events
    error: str = ""  # an error event after the blocks, such as "overloaded_error"
    begins: bool = True  # without, the error is the first event
    status: int = 200
    headers: dict = field(default_factory=dict)
    output_tokens: int = 40
    chunk: int = 12


def says(sentence, citing=None, **options):
    """One sentence that cites the passage holding `citing`; by default the sentence itself."""
    return Scripted([Text(sentence, [citing or sentence])], **options)


def writes(text, **options):
    """Text without a citation, such as a marker."""
    return Scripted([Text(text)], **options)


def calls(tool, /, **arguments):
    return Scripted([Tool(tool, arguments)], stop="tool_use")


def refuses(status, **headers):
    return Scripted(status=status, headers={name.replace("_", "-"): str(value) for name, value in headers.items()})


def blocks_of(request, kind):
    """All blocks of a type in the request's messages, those inside tool results too."""
    found = []
    for message in request["messages"]:
        for block in message["content"]:
            inner = block["content"] if block["type"] == "tool_result" and isinstance(block["content"], list) else []
            found += [candidate for candidate in [block, *inner] if candidate["type"] == kind]
    return found


def question_of(request):
    """The visitor's latest message."""
    asked = [b for m in request["messages"] if m["role"] == "user" for b in m["content"] if b["type"] == "text"]
    return asked[-1]["text"]


def citation_for(request, phrase):
    """Where the phrase stands: in a search result if one holds it, else in a document."""
    for number, result in enumerate(blocks_of(request, "search_result")):
        if phrase in result["content"][0]["text"]:
            place = {"search_result_index": number, "source": result["source"], "title": result["title"]}
            return place | _block_range("search_result_location", 0, phrase)
    for number, document in enumerate(blocks_of(request, "document")):
        for position, block in enumerate(document["source"]["content"]):
            if phrase in block["text"]:
                return {"document_index": number} | _block_range("content_block_location", position, phrase)
    raise LookupError(f"no source in the request holds {phrase!r}")


def _block_range(kind, position, phrase):
    return {"type": kind, "start_block_index": position, "end_block_index": position + 1, "cited_text": phrase}


class ScriptedProvider(ThreadingHTTPServer):
    """Read `requests`, `bill` (micro-dollars, at Sonnet's prices) and `mistakes` (why it answered 400)."""

    daemon_threads = True
    request_queue_size = 512

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.script = lambda request: writes("[unknown]")
        self.requests, self.mistakes, self.bill, self.counts = [], [], 0.0, 0
        self._cached, self._lock = set(), threading.Lock()

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def will(self, *replies):
        waiting = list(replies)
        self.script = lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]

    def charge(self, request, output_tokens):
        pieces = [request.get("tools"), request.get("system"), *(b for m in request["messages"] for b in m["content"])]
        seen, tokens, read, marked = hashlib.sha256(), 0, 0, 0
        with self._lock:
            for piece in pieces:
                is_marked = isinstance(piece, dict) and "cache_control" in piece
                plain = json.dumps({k: v for k, v in piece.items() if k != "cache_control"} if is_marked else piece)
                seen.update(plain.encode())
                tokens += len(plain) // BYTES_A_TOKEN
                read = tokens if seen.digest() in self._cached else read
                if is_marked:
                    marked = tokens
                    self._cached.add(seen.digest())
            marked = max(read, marked)
            usage = dict(zip(RATES, [tokens - marked, marked - read, read, output_tokens], strict=True))
            self.bill += sum(RATES[kind] * count for kind, count in usage.items())
        return usage


def _check_rules(request):
    messages = request["messages"]
    assert request["stream"] and messages[-1]["role"] == "user"
    assert all(message["content"] for message in messages), "empty content"
    assert all(block["text"].strip() for block in blocks_of(request, "text")), "a blank text block"
    asked = [block["id"] for block in blocks_of(request, "tool_use")]
    assert asked == [block["tool_use_id"] for block in blocks_of(request, "tool_result")], "an unanswered tool call"
    assert not asked or blocks_of(request, "thinking"), "the thinking block did not come back"


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *arguments):
        pass

    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        if self.path.endswith("/count_tokens"):
            self.server.counts += 1
            return self._json(200, {"input_tokens": len(body) // BYTES_A_TOKEN})
        request = json.loads(body)
        self.server.requests.append(request)
        self.server.headers = self.headers
        try:
            _check_rules(request)
            reply = self.server.script(request)
            steps = list(_steps(request, reply))
        except (AssertionError, LookupError) as mistake:
            self.server.mistakes.append(repr(mistake))
            return self._json(400, _error("invalid_request_error"))
        if reply.status != 200:
            return self._json(reply.status, _error("api_error"), reply.headers)
        with suppress(ConnectionError):
            self._stream(request, reply, steps)

    def _stream(self, request, reply, steps):
        usage = reply.begins and self.server.charge(request, reply.output_tokens)
        self._head(200, {"Content-Type": "text/event-stream"})
        if not usage:
            return self._event("error", error=_error(reply.error)["error"])
        opening = {"id": "msg_1", "type": "message", "role": "assistant", "model": request["model"], "content": []}
        self._event("message_start", message=opening | {"usage": usage | {"output_tokens": 1}})
        for step in steps:
            self._pause(step) if isinstance(step, Pause) else self._event(step[0], **step[1])
        if reply.error:
            self._event("error", error=_error(reply.error)["error"])
        elif reply.stop:
            self._event(
                "message_delta", delta={"stop_reason": reply.stop}, usage={"output_tokens": reply.output_tokens}
            )
            self._event("message_stop")

    def _pause(self, pause):
        is_gate = isinstance(pause.until, threading.Event)
        gate, end = pause.until if is_gate else threading.Event(), time.monotonic() + (90 if is_gate else pause.until)
        while (left := end - time.monotonic()) > 0 and not gate.wait(min(left, 0.05) if pause.pings else left):
            if pause.pings:
                self._event("ping")

    def _event(self, kind, **fields):
        self.wfile.write(f"event: {kind}\ndata: {json.dumps({'type': kind} | fields)}\n\n".encode())

    def _json(self, status, body, headers=None):
        self._head(status, {"Content-Type": "application/json"} | (headers or {}))
        self.wfile.write(json.dumps(body).encode())

    def _head(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()


def _error(kind):
    return {"type": "error", "error": {"type": kind, "message": "Scripted failure"}}


def _steps(request, reply):
    yield from _block(0, {"type": "thinking", "thinking": ""}, [{"type": "signature_delta", "signature": "signed"}])
    index = 0
    for block in reply.blocks:
        if isinstance(block, Pause):
            yield block
            continue
        index += 1
        if isinstance(block, Tool):
            start = {"type": "tool_use", "id": f"toolu_{uuid4().hex}", "name": block.name, "input": {}}
            pieces = _chunks(json.dumps(block.arguments), reply.chunk)
            yield from _block(index, start, [{"type": "input_json_delta", "partial_json": piece} for piece in pieces])
        else:
            cited = [citation_for(request, cite) if isinstance(cite, str) else cite for cite in block.cites]
            deltas = [{"type": "text_delta", "text": piece} for piece in _chunks(block.text, reply.chunk)]
            deltas += [{"type": "citations_delta", "citation": citation} for citation in cited]
            yield from _block(index, {"type": "text", "text": ""}, deltas)


def _block(index, start, deltas):
    yield "content_block_start", {"index": index, "content_block": start}
    for delta in deltas:
        yield "content_block_delta", {"index": index, "delta": delta}
    yield "content_block_stop", {"index": index}


def _chunks(text, size):
    return [text[start : start + size] for start in range(0, len(text), size)]
