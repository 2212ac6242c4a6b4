"""A turn's requests, on the Anthropic SDK. Import it only where a key is set: the SDK is large."""

import json
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, cast
from weakref import WeakKeyDictionary

import anthropic
import httpx2

from agent.answering.prefix import Json, Prefix
from agent.answering.prompt import Prompt
from agent.providers.replies import BlockClosed, ProviderError, Response, TextArrived
from agent.tools import DEFINITIONS
from ledger.prices import Usage

MAX_TOKENS = 1500  # thinking included
ATTEMPTS = 4
SILENCE_SECONDS = 25
CONNECT_SECONDS = 5
HIDDEN_PROMPT_TOKENS = 1000  # what the provider adds for tools and citations
COUNT_MARGIN = 1.05  # its count is an estimate
RECOUNT_AFTER_SECONDS = 60

NEVER_CONNECTED = (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout)
LASTING_STREAM_ERRORS = {"invalid_request_error", "authentication_error", "permission_error", "billing_error"}
DELTA_FIELDS = {"text_delta": "text", "thinking_delta": "thinking", "signature_delta": "signature"}


class Provider:
    def __init__(
        self,
        *,
        model: str,
        api_key: str,
        base_url: str = "",
        attempts: int = ATTEMPTS,
        transport: httpx2.BaseTransport | None = None,
    ) -> None:
        self.model = model
        self.attempts = attempts
        self.max_tokens = MAX_TOKENS
        self.sdk = anthropic.Anthropic(
            api_key=api_key,
            base_url=base_url or "https://api.anthropic.com",
            max_retries=0,  # each attempt needs a hold of its own, so the retries are ours
            http_client=anthropic.DefaultHttpxClient(transport=transport) if transport else None,
        )
        self._prefix_tokens: WeakKeyDictionary[Prefix, int] = WeakKeyDictionary()
        self._counting = threading.Lock()
        self._count_not_before = 0.0

    def most_prompt_tokens(self, prompt: Prompt) -> int:
        """An upper bound: a token is never less than a byte."""
        return self._most_prefix_tokens(prompt.prefix) + prompt.bytes_after_prefix + HIDDEN_PROMPT_TOKENS

    def stream(
        self, prompt: Prompt, response: Response, *, allow_tools: bool, deadline: float
    ) -> Iterator[TextArrived | BlockClosed]:
        silence = max(0.1, min(SILENCE_SECONDS, deadline - time.monotonic()))
        try:
            with self.sdk.messages.create(
                model=self.model,
                max_tokens=self.max_tokens,
                system=prompt.prefix.system,
                tools=cast(Any, DEFINITIONS),
                tool_choice={"type": "auto"} if allow_tools else {"type": "none"},
                output_config={"effort": "low"},
                messages=cast(Any, prompt.messages),
                stream=True,
                timeout=httpx2.Timeout(silence, connect=CONNECT_SECONDS),
            ) as stream:
                yield from _read(_events(stream.response, deadline), response)
        except anthropic.APIStatusError as error:
            raise _refusal(error) from error
        except (anthropic.APIConnectionError, httpx2.HTTPError) as error:
            cause = error.__cause__ if isinstance(error, anthropic.APIConnectionError) else error
            summary = f"The connection failed: {type(cause or error).__name__}"
            raise ProviderError(summary, retryable=True, free=isinstance(cause, NEVER_CONNECTED)) from error
        except (ValueError, LookupError, TypeError) as error:
            raise ProviderError("The stream was malformed", retryable=True) from error
        if not response.stop_reason:
            raise ProviderError("The stream ended early", retryable=True)

    def _most_prefix_tokens(self, prefix: Prefix) -> int:
        """The provider's own count, asked once: bytes alone would make each hold three times too large."""
        with self._counting:
            if prefix not in self._prefix_tokens and time.monotonic() >= self._count_not_before:
                try:
                    count = self.sdk.messages.count_tokens(
                        model=self.model,
                        system=prefix.system,
                        tools=cast(Any, DEFINITIONS),
                        messages=[{"role": "user", "content": cast(Any, prefix.blocks)}],
                        timeout=CONNECT_SECONDS,
                    )
                    self._prefix_tokens[prefix] = int(count.input_tokens * COUNT_MARGIN)
                except (anthropic.APIError, AttributeError, TypeError, ValueError):
                    self._count_not_before = time.monotonic() + RECOUNT_AFTER_SECONDS
            return self._prefix_tokens.get(prefix, prefix.size)


def _events(body: httpx2.Response, deadline: float) -> Iterator[Json]:
    # Raw events, because the typed ones hide pings: a stream that only pings would never meet the deadline.
    for event in anthropic.Stream.raw_events(body):
        if time.monotonic() > deadline:
            raise ProviderError("The reply took too long", retryable=False)
        if event.data:
            yield event.json()


def _read(events: Iterator[Json], response: Response) -> Iterator[TextArrived | BlockClosed]:
    counts: Json = {}
    block: Json = {}
    arguments = ""
    for event in events:
        match event["type"]:
            case "message_start":
                counts = event["message"]["usage"]
                response.usage = _usage(counts)
            case "content_block_start":
                block, arguments = event["content_block"], ""
                response.content.append(block)
                if block.get("text"):
                    yield TextArrived(block["text"])
            case "content_block_delta":
                delta = event["delta"]
                if name := DELTA_FIELDS.get(delta["type"]):
                    block[name] = block.get(name, "") + delta[name]
                    if name == "text":
                        yield TextArrived(delta[name])
                elif delta["type"] == "citations_delta":
                    block["citations"] = [*(block.get("citations") or []), delta["citation"]]
                elif delta["type"] == "input_json_delta":
                    arguments += delta["partial_json"]
            case "content_block_stop" if block["type"] == "text":
                yield BlockClosed(block.get("citations") or [])
            case "content_block_stop" if arguments:
                with suppress(ValueError):  # truncated arguments stay empty, and fail the tool's own validation
                    block["input"] = json.loads(arguments)
            case "message_delta":
                counts |= {name: total for name, total in event["usage"].items() if total is not None}
                response.usage = _usage(counts)
                response.stop_reason = event["delta"].get("stop_reason") or ""
            case "error" if not response.stop_reason:
                kind = event["error"]["type"]
                raise ProviderError(f"The stream reported {kind}", retryable=kind not in LASTING_STREAM_ERRORS)


def _usage(counts: Json) -> Usage:
    written = counts.get("cache_creation_input_tokens") or 0
    for_an_hour = min(written, (counts.get("cache_creation") or {}).get("ephemeral_1h_input_tokens") or 0)
    return Usage(
        input=counts["input_tokens"],
        output=counts["output_tokens"],
        cache_write_5m=written - for_an_hour,
        cache_write_1h=for_an_hour,
        cache_read=counts.get("cache_read_input_tokens") or 0,
        us_only=counts.get("inference_geo") == "us",
    )


def _refusal(error: anthropic.APIStatusError) -> ProviderError:
    status, wait = error.status_code, 0.0
    with suppress(ValueError):
        wait = float(error.response.headers.get("retry-after", 0))
    summary = f"The provider answered {status} {error.type or ''}".strip()
    return ProviderError(summary, retryable=status in (408, 409, 429) or status >= 500, free=True, wait=wait)
