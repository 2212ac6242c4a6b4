from unittest.mock import Mock

import pytest

from agent.providers import wire
from agent.providers.interface import ProviderError


def test_by_default_a_silent_provider_is_given_up_in_time_for_quotes_within_30_seconds(settings, monkeypatch):
    monkeypatch.setattr(wire, "time", clock := Mock(monotonic=Mock(return_value=0)))
    waiting = wire.Clock(deadline=settings.TWIN_TURN_SECONDS)
    assert waiting.timeout.read <= 25
    clock.monotonic.return_value = 25
    with pytest.raises(ProviderError, match="took too long"):
        waiting.tick(progress=False)
