"""Paid calls to a model. Each API has one file, imported only when it is used: the SDKs are large."""

from functools import lru_cache
from importlib import import_module
from typing import Any

from django.conf import settings
from django.utils.crypto import salted_hmac

from agent.providers.interface import Provider

MODULES = {"anthropic": "claude", "openai": "chat_completions"}


def configured_model() -> str:
    """The model that writes the answers, or nothing where the twin only quotes."""
    return settings.TWIN_MODEL if settings.TWIN_PROVIDER != "anthropic" or settings.ANTHROPIC_API_KEY else ""


def configured_provider() -> Provider | None:
    """The one that all turns share, with its connections and what it has learnt about its server."""
    return _shared(settings.TWIN_PROVIDER, **_arguments()) if configured_model() else None


def configured_route() -> str:
    """Changes with the key, the address or the model, and gives none of them away."""
    values = repr([_arguments(), settings.ANTHROPIC_WORKSPACE_ID])
    return salted_hmac("provider route", values, algorithm="sha256").hexdigest()[:16]


def new_provider(**options: Any) -> Provider | None:
    """One with its own `attempts` or `transport`."""
    return _make(settings.TWIN_PROVIDER, **_arguments(), **options) if configured_model() else None


def _arguments() -> dict[str, Any]:
    prefix = settings.TWIN_PROVIDER.upper()
    return {
        "model": settings.TWIN_MODEL,
        "api_key": getattr(settings, f"{prefix}_API_KEY"),
        "base_url": getattr(settings, f"{prefix}_BASE_URL"),
    }


def _make(name: str, **arguments: Any) -> Provider:
    return import_module(f"{__name__}.{MODULES[name]}").Provider(**arguments)


_shared = lru_cache(maxsize=1)(_make)
