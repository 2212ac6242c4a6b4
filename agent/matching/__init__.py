"""A job advertisement beside its evidence: each requirement in the visitor's words, and no verdict."""

from agent.matching.advertisement import is_an_advertisement, requirements_in
from agent.matching.evidence import evidence_for
from agent.matching.reply import beside_evidence, match_advertisement

__all__ = ["beside_evidence", "evidence_for", "is_an_advertisement", "match_advertisement", "requirements_in"]
