"""A web worker: Django, behind a limit on request bodies, with a start that warms it and a stop that lets turns end."""

import os
from typing import Any

import django
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
os.environ["TWIN_WEB_WORKER"] = "1"
django.setup(set_prefix=False)

from twin_site.serving.body_limit import limit_bodies  # noqa: E402
from twin_site.serving.handler import OneThreadHandler  # noqa: E402
from twin_site.serving.lifespan import lifespan  # noqa: E402

limited_application = limit_bodies(OneThreadHandler())


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    if scope["type"] == "lifespan":
        return await lifespan(receive, send)
    if settings.TWIN_PUBLIC_URL.startswith("https://"):
        scope["scheme"] = "https"  # TLS ends at the proxy. A trusted proxy's X-Forwarded-Proto overrides this.
    await limited_application(scope, receive, send)
