"""Chooses which sentences of the best passages fit in a reply."""

from collections.abc import Sequence

from knowledge.search.index import Match
from knowledge.text.excerpts import Excerpt, Quote
from knowledge.text.qualifiers import with_qualifiers

MOST_QUOTES = 6
CLOSE_SHARE = 0.68  # of the best score; among high scores, the gaps between good answers are wider than the margin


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
            if sum(len(matches[each].excerpt.cut(run)) for each, run in grown.items()) <= max_chars:
                runs = grown
    return [Quote(excerpt=matches[rank].excerpt, text=matches[rank].excerpt.cut(run)) for rank, run in runs.items()]


def quote_opening(excerpts: Sequence[Excerpt], *, max_chars: int) -> list[Quote]:
    """A document from its start, as far as it fits."""
    quotes = []
    for excerpt in excerpts[:MOST_QUOTES]:
        runs = (range(with_qualifiers(excerpt.sentences, at).stop) for at in reversed(range(len(excerpt.sentences))))
        if text := next((text for run in runs if len(text := excerpt.cut(run)) <= max_chars), ""):
            quotes.append(Quote(excerpt=excerpt, text=text))
            max_chars -= len(text)
        if text != excerpt.cut(range(len(excerpt.sentences))):
            break
    return quotes


def _extended(run: range | None, position: int, excerpt: Excerpt) -> range:
    needed = with_qualifiers(excerpt.sentences, position)
    return range(min(needed.start, run.start), max(needed.stop, run.stop)) if run else needed
