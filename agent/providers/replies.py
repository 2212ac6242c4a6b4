"""What a streamed request hands back, in our own terms."""

from dataclasses import dataclass, field

from agent.answering.prefix import Json
from ledger.prices import Usage


@dataclass(kw_only=True)
class Response:
    """Fills while the stream runs, so that a broken one still tells what it cost."""

    content: list[Json] = field(default_factory=list)
    usage: Usage | None = None
    stop_reason: str = ""  # set together with the final usage


@dataclass(frozen=True)
class TextArrived:
    text: str


@dataclass(frozen=True)
class BlockClosed:
    citations: list[Json]


class ProviderError(Exception):
    def __init__(self, summary: str, *, retryable: bool, free: bool = False, wait: float = 0) -> None:
        super().__init__(summary)
        self.retryable = retryable
        self.free = free  # refused with an HTTP status, or never connected
        self.wait = wait  # the seconds that the provider asked for
