"""What a turn works with. Chat, `twin ask` and the evals differ only in this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from uuid import UUID, uuid4

from agent.answering.reply import Exchange
from agent.tools import ContactDetails
from knowledge.snapshot import Snapshot
from ledger.budgets import Payer

if TYPE_CHECKING:
    from agent.providers.claude import Provider


def queue_nothing(details: ContactDetails) -> UUID:
    """For trials: the turn goes as it would, and no request is stored."""
    return uuid4()


@dataclass(frozen=True, kw_only=True)
class Context:
    knowledge: Snapshot
    provider: "Provider | None"  # without one, search answers alone
    payer: Payer
    history: Sequence[Exchange] = ()
    queue_contact: Callable[[ContactDetails], UUID] = queue_nothing

    @property
    def earlier(self) -> list[str]:
        return [exchange.message for exchange in self.history]
