"""The tool loop: ask the model, show what is proven, answer its tool calls, and ask again."""

import json
import random
import time
from collections.abc import Generator, Iterable, Iterator
from typing import TYPE_CHECKING

from agent.answering.context import Context
from agent.answering.prefix import Json
from agent.answering.prompt import Prompt
from agent.answering.reply import Record, Sentence, ToolUse
from agent.proof.assembly import Assembler, Draft
from agent.proof.channel import Channel
from agent.providers.paying import paid_attempt
from agent.providers.replies import ProviderError, Response, TextArrived
from agent.tools import CONTACT_TOOL, ContactDetails, ToolError, call_tool
from knowledge.text.sensitive import redact
from knowledge.text.storable import storable

if TYPE_CHECKING:
    from agent.providers.claude import Provider

TOOL_ROUNDS = 3
TOOLS_A_ROUND = 5
TURN_SECONDS = 60
FIRST_RETRY_SECONDS = 0.25
LONGEST_RETRY_SECONDS = 10  # a visitor is better off with quotes than with a longer wait

COMPLETE = {"end_turn", "stop_sequence", "tool_use"}
TRUNCATED = {"max_tokens", "model_context_window_exceeded", "pause_turn"}
# After any other stop reason, such as a refusal, what was not yet shown is discarded.


class ToolLoop:
    def __init__(self, provider: "Provider", context: Context, record: Record, channel: Channel) -> None:
        self.provider = provider
        self.context = context
        self.record = record
        self.channel = channel
        self.prompt = Prompt(context.knowledge, context.history, record.message)
        self.deadline = time.monotonic() + TURN_SECONDS

    def run(self) -> Iterator[Sentence | ToolUse]:
        for rounds_left in range(TOOL_ROUNDS, -1, -1):
            response = yield from self._call(allow_tools=rounds_left > 0)
            self.record.engine = self.provider.model
            content = [block for block in response.content if block["type"] != "text" or block["text"].strip()]
            calls = [block for block in content if block["type"] == "tool_use"]
            if rounds_left and response.stop_reason == "pause_turn":
                if said := [block for block in content if block not in calls]:
                    self.prompt.append("assistant", said)
                    self.prompt.append("user", [{"type": "text", "text": "Go on."}])
            elif rounds_left and response.stop_reason == "tool_use" and calls:
                self.prompt.append("assistant", content)
                yield from self._answer(calls)
                if self.record.approval and all(call["name"] == CONTACT_TOOL for call in calls):
                    return  # a fixed notice says the rest, so another call would buy nothing
            elif response.stop_reason in TRUNCATED and not (self.channel.has_spoken or self.channel.markers):
                raise ProviderError("The reply was cut short", retryable=False)
            else:
                return

    def _call(self, *, allow_tools: bool) -> Generator[Sentence, None, Response]:
        """One call, retried only until its first sentence is shown."""
        for attempt in range(1, self.provider.attempts):
            shown, markers = len(self.record.sentences), set(self.channel.markers)
            try:
                return (yield from self._attempt(allow_tools=allow_tools))
            except ProviderError as error:
                wait = max(error.wait, FIRST_RETRY_SECONDS * 2 ** (attempt - 1) * random.uniform(0.5, 1))
                in_time = wait <= LONGEST_RETRY_SECONDS and time.monotonic() + wait < self.deadline
                if not (error.retryable and in_time and len(self.record.sentences) == shown):
                    raise
                self.channel.markers = markers
                time.sleep(wait)
        return (yield from self._attempt(allow_tools=allow_tools))

    def _attempt(self, *, allow_tools: bool) -> Generator[Sentence, None, Response]:
        assembler = Assembler()
        with paid_attempt(self.provider, self.prompt, payer=self.context.payer, record=self.record) as response:
            for piece in self.provider.stream(self.prompt, response, allow_tools=allow_tools, deadline=self.deadline):
                if isinstance(piece, TextArrived):
                    yield from self._admit(assembler.add_text(piece.text))
                else:
                    cited = [excerpt for citation in piece.citations for excerpt in self.prompt.resolve(citation)]
                    yield from self._admit(assembler.close_block(cited))
            if response.stop_reason in COMPLETE | TRUNCATED:
                yield from self._admit(assembler.finish(truncated=response.stop_reason in TRUNCATED))
        return response

    def _admit(self, drafts: Iterable[Draft]) -> Iterator[Sentence]:
        for draft in drafts:
            if time.monotonic() > self.deadline:
                raise ProviderError("The reply took too long to check", retryable=False)
            for event in self.channel.admit(draft):
                if isinstance(event, Sentence):
                    yield event
                else:
                    self.record.withheld.append(event)
            self.record.hallucination_risk = self.channel.hallucination_risk

    def _answer(self, calls: list[Json]) -> Iterator[ToolUse]:
        results = []
        for position, call in enumerate(calls):
            use = ToolUse(name=storable(call["name"])[:80], arguments=_for_the_record(call["input"]))
            yield use
            result: Json = {"type": "tool_result", "tool_use_id": call["id"]}
            try:
                if position >= TOOLS_A_ROUND:
                    raise ToolError(f"At most {TOOLS_A_ROUND} tool calls are answered at once.")
                results.append(result | {"content": self._use(call, use)})
            except ToolError as error:
                use.result, use.failed = storable(str(error)), True
                results.append(result | {"content": use.result, "is_error": True})
        self.prompt.append("user", results)

    def _use(self, call: Json, use: ToolUse) -> str | list[Json]:
        typed = [*self.context.earlier, self.record.message]
        found = call_tool(call["name"], call["input"], knowledge=self.context.knowledge, typed=typed)
        if isinstance(found, ContactDetails):
            if self.record.approval:
                raise ToolError("A message is already queued in this turn.")
            self.record.approval = self.context.queue_contact(found)
            use.result = "Queued for the owner's approval. The visitor is told so; say nothing about it."
            return use.result
        use.result = f"Passages found: {len(found)}."
        return self.prompt.offer(found) or use.result


def _for_the_record(arguments: object) -> dict[str, str]:
    pairs = arguments.items() if isinstance(arguments, dict) else [("input", arguments)]
    return {
        storable(name): redact(storable(value if isinstance(value, str) else json.dumps(value)))
        for name, value in pairs
    }
