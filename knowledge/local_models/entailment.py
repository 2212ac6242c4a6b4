"""The model that tells whether one text follows from another."""

import threading
from dataclasses import dataclass
from functools import cache

import numpy as np
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured

from knowledge.local_models.catalog import CHECKER, ModelError, ModelFiles, chosen
from knowledge.local_models.runtime import Network

_loading = threading.Lock()


@dataclass(frozen=True, kw_only=True)
class Judgement:
    """Probabilities. What is left of 1 means that the premise does not say."""

    entailment: float
    contradiction: float


class Entailer:
    def __init__(self, files: ModelFiles) -> None:
        self._network = Network(files)
        self.name = files.name
        self.window = self._network.window
        self._labels = {label.lower(): int(index) for index, label in self._network.config.get("id2label", {}).items()}
        if "entailment" not in self._labels or self._network.run("probe", "probe").ndim != 1:
            raise ModelError(f"{files.name} is not an entailment model: it gives no score labelled `entailment`.")

    def count_tokens(self, premise: str, hypothesis: str = "") -> int:
        return self._network.count_tokens(premise, hypothesis)

    def judge(self, premise: str, hypothesis: str) -> Judgement:
        """Refuses a pair that is longer than the window: the part cut off could hold a "not"."""
        if self.count_tokens(premise, hypothesis) > self.window:
            raise ValueError(f"The texts are longer than the model's {self.window} tokens.")
        logits = self._network.run(premise, hypothesis)
        odds = np.exp(logits - logits.max())
        chances = {label: float(odds[index] / odds.sum()) for label, index in self._labels.items()}
        return Judgement(entailment=chances["entailment"], contradiction=chances.get("contradiction", 0.0))


def entailer() -> Entailer | None:
    """This process's model. None when it is switched off or has not been fetched."""
    with _loading:
        return _load(settings.TWIN_CHECKER_MODEL, settings.TWIN_MODELS_DIR)


@cache
def _load(*_settings: object) -> Entailer | None:
    files = chosen(CHECKER)
    try:
        return Entailer(files) if files else None
    except ModelError as error:
        raise ImproperlyConfigured(f"{CHECKER.setting}: {error}") from error
