from knowledge.models.documents import AVAILABILITY_SOURCE, Document, Embedding, Passage, Version
from knowledge.models.profile import Profile
from knowledge.models.revision import Revision

__all__ = ["AVAILABILITY_SOURCE", "Document", "Embedding", "Passage", "Profile", "Revision", "Version"]
