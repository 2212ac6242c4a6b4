"""The suites that can be run by name, and the knowledge that each is about."""

from collections.abc import Iterable
from pathlib import Path

from evals.cases import Suite, SuiteError, read_suite
from evals.models import Case
from evals.suite_names import OWN, OWN_TITLE, SAMPLES
from knowledge import sample
from knowledge.snapshot import Snapshot, from_folder, published

FOLDER = Path(__file__).parent / "suites"


def find_suites(names: Iterable[str]) -> list[Suite]:
    suites = [_find(name) for name in dict.fromkeys(names)]
    if len({suite.title for suite in suites}) < len(suites):
        raise SuiteError("Two suites have the same title. Scores are compared by title, so change one.")
    return suites


def own_suite() -> Suite:
    return Suite(title=OWN_TITLE, cases=tuple(case.as_spec() for case in Case.objects.all()))


def knowledge_about(person: str) -> Snapshot:
    return from_folder(sample.DOCUMENTS, owner=sample.NAME) if person == "sample" else published()


def _find(name: str) -> Suite:
    if name == OWN:
        return own_suite()
    if name in SAMPLES:
        return read_suite(FOLDER / f"{name}.yaml")
    if name.endswith((".yaml", ".yml")):
        return read_suite(Path(name))
    raise SuiteError(f"There is no suite {name!r}. Give {', '.join(SAMPLES)}, {OWN} or a .yaml file.")
