"""Decides whether stored passages prove a sentence. docs/proof.md tells how, and how often it errs."""

from agent.proof.checker import CheckerStatus, check, checker_status, warm_up
from agent.proof.verdict import Evidence, Verdict

__all__ = ["CheckerStatus", "Evidence", "Verdict", "check", "checker_status", "warm_up"]
