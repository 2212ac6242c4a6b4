"""The yardstick: guard, model and citation check as a LangGraph graph with its PostgreSQL checkpointer.

It gets the twin's own request, and a bare ASGI function for a web layer. It has no cap, rate limit or checker.
"""

import json
import os
import re
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Any, TypedDict
from uuid import uuid4

import anthropic
from langgraph.checkpoint.postgres.aio import AsyncPostgresSaver
from langgraph.graph import END, START, StateGraph

REQUEST = json.loads(Path(os.environ["BENCHMARK_REQUEST"]).read_text())
INJECTION = re.compile(r"ignore .{0,20}instructions", re.IGNORECASE)
client = anthropic.AsyncAnthropic()
running: dict[str, Any] = {}


class State(TypedDict, total=False):
    message: str
    blocked: bool
    content: list[dict[str, Any]]
    text: str


async def guard(state: State) -> State:
    return {"blocked": bool(INJECTION.search(state["message"]))}


async def model(state: State) -> State:
    async with client.messages.stream(**REQUEST) as stream:
        message = await stream.get_final_message()
    return {"content": [block.to_dict() for block in message.content if block.type == "text"]}


async def check_citations(state: State) -> State:
    return {"text": "".join(block["text"] for block in state["content"] if block.get("citations"))}


graph = StateGraph(State).add_node(guard).add_node(model).add_node(check_citations)
graph.add_edge(START, "guard").add_edge("model", "check_citations").add_edge("check_citations", END)
graph.add_conditional_edges("guard", lambda state: END if state["blocked"] else "model")


async def application(
    scope: dict[str, Any], receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]
) -> None:
    event = await receive()
    if scope["type"] == "lifespan":
        async with AsyncPostgresSaver.from_conn_string(os.environ["DATABASE_URL"]) as checkpointer:
            await checkpointer.setup()
            running["agent"] = graph.compile(checkpointer=checkpointer)
            await send({"type": "lifespan.startup.complete"})
            await receive()
        return await send({"type": "lifespan.shutdown.complete"})
    state = await running["agent"].ainvoke(json.loads(event["body"]), {"configurable": {"thread_id": str(uuid4())}})
    await send({"type": "http.response.start", "status": 200, "headers": [(b"content-type", b"application/json")]})
    await send({"type": "http.response.body", "body": json.dumps({"text": state["text"]}).encode()})
