"""Where the twin is reached while TWIN_PUBLIC_URL is not set: wherever `twin serve` listens."""

import os
from contextlib import suppress
from pathlib import Path

from django.conf import settings

LOOPBACK_WITHIN = {"": "127.0.0.1", "0.0.0.0": "127.0.0.1", "::": "::1"}  # the last listens on IPv6 alone


def address_of(host: str, port: int) -> str:
    name = LOOPBACK_WITHIN.get(host, host)
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def has_public_url() -> bool:
    return bool(os.environ.get("TWIN_PUBLIC_URL", "").strip())


def serve_at(address: str) -> None:
    """For this process and its children, and for a later `twin setup`."""
    settings.TWIN_PUBLIC_URL = os.environ["TWIN_PUBLIC_URL"] = address
    if address != last_served_at():
        with suppress(OSError):  # a full disk must not stop the start
            _note().write_text(address)


def last_served_at() -> str:
    return _note().read_text() if _note().exists() else ""


def _note() -> Path:
    return settings.TWIN_DATA_DIR / "address"
