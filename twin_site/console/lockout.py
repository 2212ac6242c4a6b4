"""What django-axes may know of a failed login: keyed hashes, and neither the address nor the name."""

from ipaddress import IPv6Address
from typing import Any

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from agent.conversations.rate_limit import visitor_key


def hashed_address(request: HttpRequest) -> str:
    """The hash, written as an address, since that is all that the column takes."""
    return str(IPv6Address(int(visitor_key(request), 16)))


def hashed_name(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    """People do type their password into the field for the name."""
    name = (credentials or request.POST).get("username") or ""
    return salted_hmac("login name", name, algorithm="sha256").hexdigest()[:32]
