"""Paid calls to the model."""

from functools import lru_cache
from typing import TYPE_CHECKING

from django.conf import settings

if TYPE_CHECKING:
    from agent.providers.claude import Provider


def configured_provider() -> "Provider | None":
    """None without an API key."""
    if not settings.ANTHROPIC_API_KEY:
        return None
    return _provider(settings.TWIN_MODEL, settings.ANTHROPIC_API_KEY, settings.ANTHROPIC_BASE_URL)


@lru_cache(maxsize=1)
def _provider(model: str, api_key: str, base_url: str) -> "Provider":
    from agent.providers.claude import Provider

    return Provider(model=model, api_key=api_key, base_url=base_url)
