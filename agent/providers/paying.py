"""No request without a hold, and no hold without a settlement."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from django.db import Error as DatabaseError

from agent.answering.prompt import Prompt
from agent.answering.reply import Attempt, Record
from agent.database import database_step
from agent.providers.replies import ProviderError, Response
from ledger import prices
from ledger import services as ledger
from ledger.budgets import Payer
from ledger.models import Call

if TYPE_CHECKING:
    from agent.providers.claude import Provider

logger = logging.getLogger(__name__)


def hold_for(provider: "Provider", prompt: Prompt, *, earlier_output: int = 0) -> int:
    """The most that the call can cost. Earlier thinking comes back in fewer bytes than it is billed for."""
    tokens = provider.most_prompt_tokens(prompt) + earlier_output
    return prices.worst_case(provider.model, prompt_tokens=tokens, max_tokens=provider.max_tokens)


@contextmanager
def paid_attempt(provider: "Provider", prompt: Prompt, *, payer: Payer, record: Record) -> Iterator[Response]:
    """Raises the ledger's refusal before the body runs. Settles from the response, however the body ends."""
    hold = hold_for(provider, prompt, earlier_output=sum(a.output_tokens for a in record.attempts if not a.error))
    with database_step():
        call = ledger.reserve(payer=payer, model=provider.model, microusd=hold)

    attempt, response, free, started = Attempt(ledger_call=call.pk), Response(), False, time.monotonic()
    record.attempts.append(attempt)
    try:
        yield response
    except ProviderError as error:
        attempt.error, free = str(error), error.free
        logger.warning("Call %s failed. %s.", call.pk, error)
        raise
    finally:
        attempt.milliseconds = round((time.monotonic() - started) * 1000)
        attempt.stop_reason = response.stop_reason
        if response.usage:
            if not response.stop_reason:
                response.usage = replace(response.usage, output=provider.max_tokens)
            attempt.input_tokens, attempt.cached_tokens = response.usage.prompt, response.usage.cache_read
            attempt.output_tokens = response.usage.output
        attempt.cost_microusd = _settle(call, response, free=free)


def _settle(call: Call, response: Response, *, free: bool) -> int:
    try:
        with database_step():
            if response.usage:
                return ledger.settle(call, response.usage, estimated=not response.stop_reason)
            return ledger.release(call) if free else ledger.charge_in_full(call)
    except DatabaseError as error:
        logger.warning("Call %s could not be settled (%s). Its hold will be charged.", call.pk, type(error).__name__)
        return call.reserved_microusd
