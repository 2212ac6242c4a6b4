"""The Python names of earlier releases. Programs import them, and stored django-q2 tasks and schedules name them."""

import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# A whole module, or one `module:name`. A module that still exists hands such names on with `forwarding`.
ALIASES = {
    "agent.context": "agent.answering.context",
    "agent.erasure": "agent.conversations.erasure",
    "agent.prompt": "agent.answering.prompt",
    "agent.provider": "agent.providers",
    "agent.provider.client": "agent.providers.claude",
    "agent.provider.paying": "agent.providers.paying",
    "agent.questions:forget_empty_questions": "agent.questions.grouping:forget_empty_questions",
    "agent.questions:group_questions": "agent.questions.grouping:group_questions",
    "agent.rate_limit": "agent.conversations.rate_limit",
    "agent.reply": "agent.answering.reply",
    "agent.reply:Record": "agent.answering.reply:TurnRecord",
    "agent.turn": "agent.answering.turn",
    "evals.models:Verdict": "evals.models:Grade",
    "knowledge.importing:import_path": "knowledge.importing.sources:import_path",
    "knowledge.language": "knowledge.languages.detection",
    "knowledge.neighbours": "knowledge.text.qualifiers",
    "knowledge.publishing:Change": "knowledge.publishing.changes:Change",
    "knowledge.readers": "knowledge.importing.readers",
    "knowledge.sensitive": "knowledge.text.sensitive",
    "knowledge.sentences": "knowledge.text.sentences",
    "knowledge.storable": "knowledge.text.storable",
    "knowledge.tasks": "knowledge.importing.tasks",
    "twin_site.upkeep:schedule_upkeep": "twin_site.schedule:schedule_upkeep",
}


def forwarding(module: str) -> Callable[[str], Any]:
    """A `__getattr__` for the module, which finds its old names in their new places."""

    def find(name: str) -> Any:
        place, _, new_name = ALIASES.get(f"{module}:{name}", ALIASES.get(module, "")).partition(":")
        if not place or name.startswith("__"):
            raise AttributeError(f"module {module!r} has no attribute {name!r}")
        return getattr(import_module(place), new_name or name)

    return find


class _OldModules(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self, is_package=True) if fullname in ALIASES else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = forwarding(module.__name__)


def serve_old_modules() -> None:
    if not any(isinstance(finder, _OldModules) for finder in sys.meta_path):
        sys.meta_path.insert(0, _OldModules())
