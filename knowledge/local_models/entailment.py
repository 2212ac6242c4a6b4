"""The model that tells whether one text follows from another."""

import logging
import threading
from dataclasses import dataclass
from functools import cache

import numpy as np
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from knowledge.local_models.catalog import (
    CHECKER,
    LARGE_CHECKER,
    ModelError,
    ModelFiles,
    chosen,
    english_companion,
    stored,
)
from knowledge.local_models.runtime import Network

logger = logging.getLogger(__name__)

_loading = threading.Lock()


class TooLong(Exception):
    """The texts do not fit in the model's window."""


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """Probabilities. What is left of 1 means that the premise does not say."""

    entailment: float
    contradiction: float


class Entailer:
    def __init__(self, files: ModelFiles, *, tokenizer_of: "Entailer | None" = None) -> None:
        self.network: Network = Network(files, tokenizer_of=tokenizer_of.network if tokenizer_of else None)
        self.name = files.name
        self._labels = {label.lower(): int(index) for index, label in self.network.config.get("id2label", {}).items()}
        if "entailment" not in self._labels or self.network.run("probe", "probe").ndim != 1:
            raise ModelError(f"{files.name} is not an entailment model: it gives no score labelled `entailment`.")

    def judge(self, premise: str, hypothesis: str) -> Judgement:
        """Refuses a pair that is longer than the window: the part cut off could hold a "not"."""
        if self.network.count_tokens(premise, hypothesis) > self.network.window:
            raise TooLong
        logits = self.network.run(premise, hypothesis)
        odds = np.exp(logits - logits.max())
        chances = {label: float(odds[index] / odds.sum()) for label, index in self._labels.items()}
        return Judgement(entailment=chances["entailment"], contradiction=chances.get("contradiction", 0.0))


@dataclass(frozen=True, kw_only=True)
class Entailers:
    general: Entailer
    english: Entailer  # the same one, where it has no companion
    large: Entailer | None = None

    @property
    def lack_a_companion(self) -> bool:
        return self.general.name == CHECKER.best and (self.english is self.general or self.large is None)


def entailers() -> Entailers | None:
    """This process's models. None when the checker is switched off, not fetched or damaged."""
    with _loading:
        return _load(settings.TWIN_CHECKER_MODEL, settings.TWIN_MODELS_DIR)


def english_entailer() -> Entailer | None:
    """The default checker's English one, without loading the others."""
    with _loading:
        return _load_english(settings.TWIN_CHECKER_MODEL, settings.TWIN_MODELS_DIR)


@cache
def _load_english(*_settings: object) -> Entailer | None:
    files = chosen(CHECKER)
    companion = english_companion(files) if files else None
    return _entailer(companion) if companion else None


@cache
def _load(*_settings: object) -> Entailers | None:
    files = chosen(CHECKER)
    if files is None or (general := _entailer(files)) is None:
        return None
    if english_companion(files) is None:
        return Entailers(general=general, english=general)
    english = _load_english(*_settings)
    large = _entailer(stored(LARGE_CHECKER), tokenizer_of=english)
    return Entailers(general=general, english=english or general, large=large)


def _entailer(files: ModelFiles, *, tokenizer_of: Entailer | None = None) -> Entailer | None:
    """A damaged model stops the start only if the owner asked for it by name."""
    try:
        return Entailer(files, tokenizer_of=tokenizer_of) if files.present else None
    except ModelError as error:
        if settings.TWIN_CHECKER_MODEL and files == chosen(CHECKER):
            raise ImproperlyConfigured(f"{CHECKER.setting}: {error}") from error
        logger.warning("The checker does without %s. %s", files.name, error)
        return None
