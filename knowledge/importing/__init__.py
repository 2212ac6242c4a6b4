"""Brings files, folders, pages and feeds in as documents."""

from twin_site.aliases import forwarding

__getattr__ = forwarding(__name__)
