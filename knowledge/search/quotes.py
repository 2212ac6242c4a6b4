"""Chooses which sentences of the best passages fit in a reply."""

import re
from collections.abc import Sequence

from knowledge.excerpts import Excerpt, Quote
from knowledge.search.index import Match

MOST_QUOTES = 6
CLOSE_SHARE = 0.68  # of the best score; among high scores, the gaps between good answers are wider than the margin

_NEEDS_THE_SENTENCE_BEFORE = re.compile(
    r"(?:It|Its|That|This|These|Those|They|He|She|His|Her|But|So|Then|Die|Dat|Dit|Deze|Daar\w*|Hij|Zij|Ze|Maar|Toen)\b"
)


def choose_quotes(matches: Sequence[Match], *, margin: float, max_chars: int) -> list[Quote]:
    """One unbroken run from each passage, best first. A sentence that scores well below the best opens none."""
    scores = {(rank, at): float(score) for rank, match in enumerate(matches) for at, score in enumerate(match.scores)}
    best_first = sorted(scores, key=lambda sentence: -scores[sentence])
    best = max(scores.values(), default=0.0)
    wanted = [sentence for sentence in best_first if scores[sentence] >= min(best - margin, best * CLOSE_SHARE)]
    # What room is left goes to the rest of the best passage: an answer often stands beside the sentence that was found.
    wanted += [(rank, position) for rank, position in best_first if rank == 0]

    runs: dict[int, range] = {}
    for rank, position in wanted:
        if rank in runs or len(runs) < MOST_QUOTES:
            grown = runs | {rank: _extended(runs.get(rank), position, matches[rank].excerpt)}
            if sum(len(_text(matches[each].excerpt, run)) for each, run in grown.items()) <= max_chars:
                runs = grown
    return [Quote(excerpt=matches[rank].excerpt, text=_text(matches[rank].excerpt, run)) for rank, run in runs.items()]


def _extended(run: range | None, position: int, excerpt: Excerpt) -> range:
    start = position - 1 if position and _NEEDS_THE_SENTENCE_BEFORE.match(excerpt.sentences[position]) else position
    return range(min(start, run.start), max(position + 1, run.stop)) if run else range(start, position + 1)


def _text(excerpt: Excerpt, run: range) -> str:
    """Cut from the passage rather than joined from its sentences, so that a list keeps its lines."""
    start = end = 0
    for position, sentence in enumerate(excerpt.sentences[: run.stop]):
        found = excerpt.text.index(sentence, end)
        start, end = found if position == run.start else start, found + len(sentence)
    return excerpt.text[start:end]
