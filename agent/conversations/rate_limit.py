"""A sliding window for each address, counted in the database so that it is exact across workers and nodes."""

import ipaddress
import math
from contextlib import suppress

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from rest_framework.throttling import BaseThrottle

from agent.database import execute
from agent.models import Visit, Visitor

# The first also locks the visitor's row, so that the second counts exactly.
SEEN = """
    INSERT INTO agent_visitor ("key", seen_at) VALUES (%(key)s, %(now)s)
    ON CONFLICT ("key") DO UPDATE SET seen_at = %(now)s
"""
VISIT_WITHIN_LIMIT = """
    INSERT INTO agent_visit (visitor_id, at) SELECT %(key)s, %(now)s
    WHERE (SELECT count(*) FROM agent_visit WHERE visitor_id = %(key)s AND at > %(since)s) < %(limit)s
"""


class TooManyMessages(Exception):
    def __init__(self, wait_seconds: int) -> None:
        self.wait_seconds = wait_seconds


def visitor_key(request: HttpRequest) -> str:
    """A keyed hash of the address, which is all that is ever stored of it."""
    address = BaseThrottle().get_ident(request) or ""  # type: ignore[arg-type]
    with suppress(ValueError):
        six = ipaddress.IPv6Address(address)  # one customer holds a whole /64
        address = str(six.ipv4_mapped or ipaddress.IPv6Network((int(six), 64), strict=False))
    return salted_hmac("visitor", address, algorithm="sha256").hexdigest()[:32]


@transaction.atomic(savepoint=False)
def count_visit(key: str) -> None:
    limit, window = settings.TWIN_RATE_LIMIT
    now = timezone.now()
    execute(SEEN, key=key, now=now)
    if execute(VISIT_WITHIN_LIMIT, key=key, now=now, since=now - window, limit=limit):
        return
    latest = Visit.objects.filter(visitor=key).order_by("-at").values_list("at", flat=True)
    oldest = min(latest[:limit], default=now)
    raise TooManyMessages(max(1, math.ceil((oldest + window - now).total_seconds())))


def forget_old_visits() -> None:
    past = timezone.now() - settings.TWIN_RATE_LIMIT[1]
    Visit.objects.filter(at__lt=past).delete()
    with transaction.atomic():
        gone = Visitor.objects.filter(seen_at__lt=past).select_for_update(skip_locked=True)
        Visitor.objects.filter(pk__in=list(gone.values_list("pk", flat=True)[:10_000])).delete()
