from evals.models.cases import Case
from evals.models.runs import Result, Run, Score, Verdict

__all__ = ["Case", "Result", "Run", "Score", "Verdict"]
