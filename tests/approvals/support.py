import re
from datetime import timedelta

import time_machine
from django.utils import timezone

from tests.support.console import text_of


def status_of(request):
    request.refresh_from_db()
    return request.status


def later(**time):
    return time_machine.travel(timezone.now() + timedelta(**time))


def hidden_fields(response):
    """What a browser would send along with a button on this page."""
    return dict(re.findall(r'<input type="hidden" name="([\w-]+)" value="([^"]*)"', text_of(response)))
