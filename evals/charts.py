"""Where the marks of the score charts go. The template draws them as SVG."""

from collections import defaultdict
from dataclasses import dataclass

from evals.models import Run, Score

MOST_RUNS = 30
MOST_CHARTS = 6
LEFT, RIGHT, TOP, BOTTOM = 46, 328, 12, 112


@dataclass(frozen=True, kw_only=True)
class Point:
    x: int
    y: int
    score: Score


@dataclass(frozen=True, kw_only=True)
class Chart:
    title: str
    points: list[Point]
    levels: list[tuple[int, int]]  # each grid line's percentage and height
    threshold_y: int

    @property
    def latest(self) -> Score:
        return self.points[-1].score


def score_charts() -> list[Chart]:
    """One for each suite, with a model and without, since those scores count different cases."""
    finished = Score.objects.filter(run__state=Run.State.FINISHED).exclude(passed=0, failed=0)
    series: dict[str, list[Score]] = defaultdict(list)
    for score in finished.select_related("run").order_by("-pk")[: MOST_RUNS * MOST_CHARTS]:
        series[f"{score.suite}, {'with a model' if score.run.has_model else 'by search alone'}"].append(score)
    return [_chart(title, scores[:MOST_RUNS][::-1]) for title, scores in series.items()][:MOST_CHARTS]


def _chart(title: str, scores: list[Score]) -> Chart:
    percents = [score.percent or 0 for score in scores]
    floor = min(80, int(min(*percents, scores[-1].threshold)) // 20 * 20)

    def height(percent: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (percent - floor) / (100 - floor))

    step = (RIGHT - LEFT) / max(1, len(scores) - 1)
    points = [
        Point(x=round(LEFT + step * position), y=height(percent), score=score)
        for position, (percent, score) in enumerate(zip(percents, scores, strict=True))
    ]
    levels = [(percent, height(percent)) for percent in (floor, (floor + 100) // 2, 100)]
    return Chart(title=title, points=points, levels=levels, threshold_y=height(scores[-1].threshold))
