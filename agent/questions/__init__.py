"""Questions that the twin could not answer."""

from twin_site.aliases import forwarding

__getattr__ = forwarding(__name__)
