from evals.models.cases import OwnCase
from evals.models.runs import Result, Run, Score, Verdict

__all__ = ["OwnCase", "Result", "Run", "Score", "Verdict"]
