"""What visitors get to see of the documents, and the checks before that changes."""

from twin_site.aliases import forwarding

__getattr__ = forwarding(__name__)
