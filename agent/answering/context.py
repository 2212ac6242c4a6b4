"""What a turn works with. Chat, `twin ask` and the evals differ only in this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from uuid import UUID, uuid4

from agent.answering.reply import Exchange, Sentence
from agent.answering.style import Style
from agent.providers.interface import Provider
from agent.tools import ContactDetails, Tool
from knowledge.languages import DEFAULT
from knowledge.snapshot import Snapshot
from ledger.budgets import Payer


def queue_nothing(details: ContactDetails) -> UUID:
    """For trials: the turn goes as it would, and no request is stored."""
    return uuid4()


def recall_nothing(message: str) -> Sequence[Sentence]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Context:
    knowledge: Snapshot
    provider: Provider | None  # without one, the record and search answer alone
    payer: Payer
    history: Sequence[Exchange] = ()
    language: str = DEFAULT  # for an opening message that does not tell its own
    style: Style = field(default_factory=Style)
    tools: Sequence[Tool] = ()  # beside the twin's own
    queue_contact: Callable[[ContactDetails], UUID] = queue_nothing
    recall: Callable[[str], Sequence[Sentence]] = recall_nothing  # an earlier answer that still holds
    expects_advertisement: bool = False  # otherwise a message has to look like one

    @property
    def earlier(self) -> list[str]:
        return [exchange.message for exchange in self.history]
