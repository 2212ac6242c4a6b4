"""An `ask` by MCP beside the same turn by REST: python -m benchmarks.mcp"""

import argparse
from collections.abc import Callable
from itertools import count

import httpx2

from benchmarks.service import median_milliseconds, sample_twin
from tests.support.installation import FACT, QUESTION
from tests.support.provider import ScriptedProvider, says

_visitors = count()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=200)
    options = parser.parse_args()

    with ScriptedProvider() as provider, sample_twin(provider.url) as twin, twin.serving():
        provider.will(says(FACT))
        http = httpx2.Client(base_url=twin.url, trust_env=False, timeout=60)
        contestants = {"REST": _by_rest(http)} | {f"MCP {r}": _by_mcp(http, r) for r in ("2026-07-28", "2025-11-25")}
        medians = median_milliseconds(contestants, rounds=options.rounds)
    for name, median in medians.items():
        print(f"{name:16}{median:6.1f} ms  {median / medians['REST']:.2f} × REST")


def _question() -> str:
    """Never the same, since a reused answer is no whole turn."""
    return f"I am visitor {next(_visitors)}. {QUESTION}"


def _by_rest(http: httpx2.Client) -> Callable[[], None]:
    def ask() -> None:
        assert http.post("/api/chat", json={"message": _question()}).json()["text"] == FACT

    return ask


def _by_mcp(http: httpx2.Client, revision: str) -> Callable[[], None]:
    """With the same HTTP client, so that the difference is the twin's."""
    headers = {
        "Accept": "application/json, text/event-stream",
        "MCP-Protocol-Version": revision,
        "Mcp-Method": "tools/call",
        "Mcp-Name": "ask",
    }
    meta = {"io.modelcontextprotocol/protocolVersion": revision, "io.modelcontextprotocol/clientCapabilities": {}}

    def ask() -> None:
        params = {"name": "ask", "arguments": {"question": _question()}} | (
            {"_meta": meta} if revision > "2026" else {}
        )
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params}
        assert http.post("/mcp", json=body, headers=headers).json()["result"]["structuredContent"]["text"] == FACT

    return ask


if __name__ == "__main__":
    main()
