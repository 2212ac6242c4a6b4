from evals.models.cases import Case
from evals.models.runs import Grade, Result, Run, Score
from twin_site.aliases import forwarding

__all__ = ["Case", "Grade", "Result", "Run", "Score"]

__getattr__ = forwarding(__name__)
