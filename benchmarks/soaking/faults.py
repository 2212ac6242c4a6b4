"""What goes wrong. Each fault lasts for as long as its `with` block."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, replace

import psutil

from tests.support.installation import Installation
from tests.support.postgres import Postgres
from tests.support.provider import Pause, refuses
from tests.support.service import Service, answer_with_a_lie, are_gone
from tests.support.waiting import eventually

ANSWER = answer_with_a_lie()
ANSWER.blocks.insert(2, Pause(0.3))  # so that most faults find a call under way


@dataclass(frozen=True, kw_only=True)
class Rig:
    twin: Installation
    service: Service
    postgres: Postgres
    running: ExitStack

    def start(self) -> None:
        self.running.close()
        self.service.provider.will(ANSWER)
        self.running.enter_context(self.twin.serving())


@contextmanager
def web_worker_killed(rig: Rig) -> Iterator[None]:
    for worker in rig.twin.children("spawn_main"):
        worker.kill()
    yield


@contextmanager
def cluster_killed(rig: Rig) -> Iterator[None]:
    os.killpg(os.getpgid(rig.twin.children("cluster")[0].pid), signal.SIGKILL)
    yield


@contextmanager
def power_cut(rig: Rig) -> Iterator[None]:
    processes = rig.twin.children("")
    rig.twin.process.kill()
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    yield
    eventually(lambda: are_gone(processes))
    rig.start()


@contextmanager
def restart(rig: Rig) -> Iterator[None]:
    rig.twin.process.terminate()
    yield
    assert rig.twin.process.wait(30) == 0
    rig.start()


@contextmanager
def database_crashed(rig: Rig) -> Iterator[None]:
    rig.postgres.stop("immediate")
    yield
    rig.postgres.start()


@contextmanager
def mail_server_down(rig: Rig) -> Iterator[None]:
    rig.service.mail.stop()
    yield
    rig.service.mail.start()


@contextmanager
def mail_server_hangs_up(rig: Rig) -> Iterator[None]:
    rig.service.mail.answer = None
    yield
    rig.service.mail.answer = "250 OK"


@contextmanager
def provider_overloaded(rig: Rig) -> Iterator[None]:
    rig.service.provider.will(refuses(529))
    yield
    rig.service.provider.will(ANSWER)


@contextmanager
def provider_hangs_up(rig: Rig) -> Iterator[None]:
    rig.service.provider.will(replace(ANSWER, stop=None))
    yield
    rig.service.provider.will(ANSWER)


FAULTS = [
    web_worker_killed,
    cluster_killed,
    power_cut,
    restart,
    database_crashed,
    mail_server_down,
    mail_server_hangs_up,
    provider_overloaded,
    provider_hangs_up,
]
