"""Real processes, since only their death frees a run's lock."""

import subprocess
import threading

import pytest

from tests.support.installation import QUESTION, Installation
from tests.support.provider import Pause, Scripted, ScriptedProvider
from tests.support.waiting import eventually

pytestmark = pytest.mark.processes

LOOK = """
from evals.models import Run
from evals.tasks import close_abandoned_runs
close_abandoned_runs()
print(Run.objects.get().label)
"""


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_run_is_left_alone_while_it_lives_and_interrupted_once_it_is_killed(tmp_path, database, request):
    url = request.getfixturevalue("postgres").new_database() if database == "PostgreSQL" else ""
    with ScriptedProvider() as provider:
        provider.will(Scripted([Pause(threading.Event(), pings=True)]))
        model = {"ANTHROPIC_API_KEY": "scripted", "ANTHROPIC_BASE_URL": provider.url, "TWIN_TURN_SECONDS": "600"}
        twin = Installation(tmp_path, DATABASE_URL=url, **model).set_up()
        twin.python(f"from evals.models import Case; Case.objects.create(question={QUESTION!r})")
        with subprocess.Popen([*twin.command, "eval", "own"], env=twin.env, cwd=twin.folder) as run:
            try:
                eventually(lambda: provider.requests, 120)
                assert twin.python(LOOK) == "running"
            finally:
                run.kill()
        assert twin.python(LOOK) == "Interrupted"
