"""What each model costs, in micro-dollars for one token (the same number as dollars for a million)."""

import math
from dataclasses import dataclass
from decimal import Decimal

# A workspace can default to US-only inference. Only the reply says so, so a hold always allows for it.
US_ONLY_SURCHARGE = Decimal("1.1")
WRITE_5M = Decimal("1.25")
WRITE_1H = Decimal(2)


@dataclass(frozen=True, kw_only=True)
class Usage:
    """The tokens of one call, each counted once, under the rate that it is billed at."""

    input: int = 0
    output: int = 0
    cache_write_5m: int = 0
    cache_write_1h: int = 0
    cache_read: int = 0
    us_only: bool = False

    @property
    def prompt(self) -> int:
        return self.input + self.cache_write_5m + self.cache_write_1h + self.cache_read


@dataclass(frozen=True, kw_only=True)
class Price:
    input: Decimal
    output: Decimal
    cache_read: Decimal
    long_prompt_factor: int = 1  # on every rate, once a prompt passes LONG_PROMPT


LONG_PROMPT = 100_000
SONNET = Price(input=Decimal(2), output=Decimal(10), cache_read=Decimal("0.1"))
PRICES = {
    "claude-sonnet-5-5": SONNET,
    "claude-sonnet-5-6": SONNET,
    "claude-opus-5-5": Price(input=Decimal(4), output=Decimal(20), cache_read=Decimal("0.2")),
    "claude-fable-5-2": Price(input=Decimal(8), output=Decimal(40), cache_read=Decimal("0.2")),
    "claude-haiku-5-5": Price(
        input=Decimal("0.1"), output=Decimal("0.5"), cache_read=Decimal("0.01"), long_prompt_factor=5
    ),
}


def cost(model: str, usage: Usage) -> int:
    """Micro-dollars, rounded up."""
    price = PRICES[model]
    total = (
        price.input * (usage.input + WRITE_5M * usage.cache_write_5m + WRITE_1H * usage.cache_write_1h)
        + price.cache_read * usage.cache_read
        + price.output * usage.output
    )
    if usage.prompt > LONG_PROMPT:
        total *= price.long_prompt_factor
    if usage.us_only:
        total *= US_ONLY_SURCHARGE
    return math.ceil(total)


def worst_case(model: str, *, prompt_tokens: int, max_tokens: int) -> int:
    """The most that a call can cost: the whole prompt written to the five-minute cache, and a full-length reply."""
    return cost(model, Usage(cache_write_5m=prompt_tokens, output=max_tokens, us_only=True))


def saved_by_caching(model: str, usage: Usage) -> int:
    """What the call would have cost more without the cache. Negative for a call that only wrote it."""
    return cost(model, Usage(input=usage.prompt, output=usage.output, us_only=usage.us_only)) - cost(model, usage)
