"""The editors' part of the admin."""

from knowledge.admin import documents, imports, profile, records
from knowledge.admin.confirmation import publish_or_ask

__all__ = ["documents", "imports", "profile", "publish_or_ask", "records"]
