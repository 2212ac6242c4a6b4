"""The Python names that a release offered are still where it had them, and take the same parameters."""

import inspect
from importlib import import_module
from pathlib import Path

import pytest

LISTS = sorted((Path(__file__).parent / "released").glob("*/names.txt"))


def is_offered(module, name, *parameters):
    try:
        value = getattr(import_module(module), name)
        if parameters:
            inspect.signature(value).bind_partial(**dict.fromkeys(parameters))
    except (ImportError, AttributeError, TypeError):
        return False
    return True


def test_every_released_name_is_still_offered():
    lines = [line for names in LISTS for line in names.read_text().splitlines()]
    assert lines
    assert [line for line in lines if not is_offered(*line.split())] == []


@pytest.mark.parametrize("line", ["agent.gone answer", "agent.turn gone", "agent.turn answer message gone"])
def test_a_lost_module_name_or_parameter_is_noticed(line):
    assert not is_offered(*line.split())
