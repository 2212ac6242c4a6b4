import math
import random

import genai_prices
import pytest
from django.utils import timezone
from genai_prices.data_snapshot import get_snapshot
from hypothesis import given
from hypothesis import strategies as st

from ledger.prices import Usage, cost, saved_by_caching, worst_case


@pytest.mark.parametrize(
    ("model", "usage", "microusd"),
    [
        ("claude-sonnet-5-5", Usage(input=100, output=10), 300),
        ("claude-sonnet-5-5", Usage(cache_write_5m=1000, cache_write_1h=100, cache_read=10_000), 2500 + 400 + 1000),
        ("claude-sonnet-5-5", Usage(cache_read=1), 1),
        ("claude-sonnet-5-5", Usage(input=1000, us_only=True), 2200),
        ("claude-opus-5-5", Usage(input=10, output=10, cache_read=10), 242),
        ("claude-haiku-5-5", Usage(input=100_000), 10_000),
        ("claude-haiku-5-5", Usage(input=100_000, cache_read=100, output=2), 50_010),
    ],
)
def test_each_token_is_priced_at_its_own_rate(model, usage, microusd):
    assert cost(model, usage) == microusd


tokens = st.integers(0, 80_000)


@given(
    st.sampled_from(["claude-sonnet-5-5", "claude-haiku-5-5", "claude-fable-5-2", "gpt-5.6", "mistral-small-latest"]),
    tokens,
    tokens,
    tokens,
    st.integers(0, 1500),
    st.booleans(),
)
def test_no_split_of_a_prompt_costs_more_than_its_worst_case(model, plain, written, read, output, us_only):
    usage = Usage(input=plain, cache_write_5m=written, cache_read=read, output=output, us_only=us_only)
    assert cost(model, usage) <= worst_case(model, prompt_tokens=usage.prompt, max_tokens=1500)


def test_every_listed_model_costs_what_the_price_library_says(monkeypatch):
    chance, now = random.Random(1), timezone.now()
    monkeypatch.setattr(timezone, "now", lambda: now)  # some prices follow the hour
    for model in (model for provider in get_snapshot().providers for model in provider.models):
        monkeypatch.setattr("ledger.prices.listing", lambda name, url, model=model: model)
        for most in (1000, 400_000):  # below and above the tiers
            plain, short, long, read, output = (chance.randrange(most) for _ in range(5))
            usage = Usage(input=plain, cache_write_5m=short, cache_write_1h=long, cache_read=read, output=output)
            counts = genai_prices.Usage(
                input_tokens=usage.prompt,
                cache_write_tokens=short + long,
                cache_write_1h_tokens=long,
                cache_read_tokens=read,
                output_tokens=output,
            )
            dollars = model.get_prices(now).calc_price(counts)["total_price"]
            assert cost(model.id, usage) == math.ceil(dollars * 1_000_000), model.id


def test_a_model_is_priced_as_the_server_at_its_address_sells_it(settings):
    settings.OPENAI_BASE_URL = "https://openrouter.ai/api/v1"
    assert cost("openai/gpt-4o-mini", Usage(input=1000, output=1000)) == 750


def test_writing_the_cache_costs_and_reading_it_saves():
    assert saved_by_caching("claude-sonnet-5-5", Usage(cache_write_5m=1000)) == -500
    assert saved_by_caching("claude-sonnet-5-5", Usage(cache_read=1000)) == 1900
