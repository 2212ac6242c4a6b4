"""Two scores of one suite, case by case."""

from dataclasses import dataclass

from evals.models import Grade, Result, Score


@dataclass(frozen=True, kw_only=True)
class Pair:
    case: str
    question: str
    before: Result | None
    after: Result | None

    @property
    def sides(self) -> tuple[Result | None, Result | None]:
        return self.before, self.after

    @property
    def change(self) -> str:
        """Empty when the verdict stayed."""
        if not self.before or not self.after:
            return f"new, {self.after.verdict}" if self.after else "not in the later run"
        if self.before.verdict == self.after.verdict:
            return ""
        edited = "" if self.before.case_digest == self.after.case_digest else ", but the case was edited"
        return f"{self.before.verdict} → {self.after.verdict}{edited}"

    @property
    def got_worse(self) -> bool:
        return bool(self.change and self.after and self.after.verdict == Grade.FAILED)


def pair_up(before: Score | None, after: Score | None) -> list[Pair]:
    """Those that got worse come first, then the other changes."""
    old, new = ({result.case: result for result in score.results.all()} if score else {} for score in (before, after))
    pairs = [
        Pair(case=name, question=result.question, before=old.get(name), after=new.get(name))
        for name, result in (old | new).items()
    ]
    return sorted(pairs, key=lambda pair: (not pair.got_worse, not pair.change))


def changes_since_comparable(score: Score) -> tuple[Score | None, list[Pair]]:
    before = score.last_comparable()
    return before, [pair for pair in pair_up(before, score) if pair.change] if before else []
