"""Guards that run before any token is bought: sensitive numbers, injections and plainly off-topic requests."""

from agent.guards.screening import Finding, screen, warm_up

__all__ = ["Finding", "screen", "warm_up"]
