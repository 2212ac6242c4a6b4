"""Guards that run before any token is bought: sensitive numbers, injections and plainly off-topic requests."""

from agent.guards.resemblance import warm_up
from agent.guards.screening import Finding, screen

__all__ = ["Finding", "screen", "warm_up"]
