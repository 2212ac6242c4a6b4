"""Questions such as "her current job" and "and before that?", which dates answer and likeness does not."""

import re
from collections import defaultdict
from collections.abc import Sequence
from enum import Enum, auto

from knowledge.search.keywords import Scores
from knowledge.text.excerpts import Excerpt
from knowledge.text.passages import SECTION_SEPARATOR

DATE_LINE_CHARS = 120
ANCHOR_SHARE = 0.6  # of the best passage's score, which an entry needs to be what "that" means


class Moment(Enum):
    BEFORE = auto()
    AFTER = auto()
    NOW = auto()
    PREVIOUS = auto()
    FIRST = auto()


_JOB = r"(?:job|role|position|employer|company|team|work(?:s|ing)?|career|baan|functie|rol|werkgever|werkt?|loopbaan)"
_NOW = r"(?:current|currently|now|at the moment|these days|nowadays|huidige?|nu|momenteel|tegenwoordig)"
_THAT_OR_A_NAME = r"(?: th(?:at|en|is)\b| (?-i:[A-Z])|\W*$)"
_IN_THE_PRESENT = (
    r"(?:\b(?:where|who) do(?:es)? (?:\S+ ){1,3}work(?: for)?|\bwaar werkt?(?: \S+){1,3}"
    r"|\bwhat(?: is|['’]s) \S+ (?:job|role|position))\W*$"
)
_MOMENTS = {
    Moment.BEFORE: rf"\b(?:before|prior to){_THAT_OR_A_NAME}|\b(?:daarvoor|ervoor)\b",
    Moment.AFTER: rf"\bafter{_THAT_OR_A_NAME}|\b(?:afterwards|and then|daarna|erna|en toen)\b",
    Moment.NOW: rf"\b{_NOW} (?:\w+ )?{_JOB}\b|\b{_JOB} (?:\S+ ){{0,3}}{_NOW}\b|{_IN_THE_PRESENT}",
    Moment.PREVIOUS: rf"\b(?:previous|former|vorige?) {_JOB}\b",
    Moment.FIRST: rf"\b(?:first|eerste) (?:\w+ )?{_JOB}\b",
}
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")


def moment_asked(question: str) -> Moment | None:
    return next((moment for moment, pattern in _MOMENTS.items() if re.search(pattern, question, re.IGNORECASE)), None)


class Timelines:
    """Sections that stand side by side, each with a year in its heading or first line, like the jobs in a CV."""

    def __init__(self, excerpts: Sequence[Excerpt]) -> None:
        entries: dict[tuple[str, str], dict[str, tuple[int, int]]] = defaultdict(dict)
        for row, excerpt in enumerate(excerpts):
            parent, _, heading = excerpt.section.rpartition(SECTION_SEPARATOR)
            first_line = excerpt.text.partition("\n")[0]
            dated = heading if _YEAR.search(heading) or len(first_line) > DATE_LINE_CHARS else first_line
            if year := _YEAR.search(dated):
                entries[excerpt.document, parent].setdefault(dated, (int(year[0]), -row))
        # Oldest first. Within a year the lower entry is the older, as a CV starts with the newest.
        self._timelines = [[-row for _, row in sorted(each.values())] for each in entries.values() if len(each) > 1]

    def passage_at(self, moment: Moment, scores: Scores) -> int | None:
        """The row of the entry that is asked for, in the timeline that the passages' scores point at."""
        if not self._timelines:
            return None
        timeline = max(self._timelines, key=lambda rows: scores[rows].max())
        anchor = int(scores[timeline].argmax())
        needed = ANCHOR_SHARE * scores.max() if moment in (Moment.BEFORE, Moment.AFTER) else 0
        if scores[timeline[anchor]] <= needed:
            return None
        position = {
            Moment.BEFORE: anchor - 1,
            Moment.AFTER: anchor + 1,
            Moment.NOW: len(timeline) - 1,
            Moment.PREVIOUS: len(timeline) - 2,
            Moment.FIRST: 0,
        }[moment]
        return timeline[position] if 0 <= position < len(timeline) else None
