"""A job advertisement beside its evidence: each requirement in the visitor's words, and no verdict."""

from agent.matching.advertisement import is_an_advertisement, requirements_in
from agent.matching.evidence import Evidence, evidence_for

__all__ = ["Evidence", "evidence_for", "is_an_advertisement", "requirements_in"]
