"""Recognises whole stored sentences. A fragment is never one, since it may have lost its "not"."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache

from agent.proof.verdict import Evidence
from knowledge.sentences import split_sentences

STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")
CLOSING_MARKS = (".", "!", "?", "…", '"', "'", ")")
LONGEST_LINE = 700  # without a closing mark, this is the first part of a sentence too long for one passage


def is_verbatim(claim: str, evidence: Sequence[Evidence]) -> bool:
    """Only spacing, the curl of quotation marks and the final full stop may differ."""
    stored = frozenset().union(*(_stored_sentences(passage.text) for passage in evidence))
    sentences = [_without_stop(sentence) for sentence in split_sentences(_plain(claim))]
    return bool(sentences) and stored.issuperset(sentences)


@lru_cache(maxsize=1024)
def _stored_sentences(text: str) -> frozenset[str]:
    return frozenset(map(_without_stop, _whole_sentences(text)))


def _whole_sentences(text: str) -> Iterator[str]:
    after_lead_in = False  # as in "Tools I have never used:", which its items cannot do without
    for line in map(_plain, text.split("\n")):
        for sentence in split_sentences(line):
            if after_lead_in:
                whole = sentence.endswith(CLOSING_MARKS) and not sentence[0].islower()
            else:
                whole = sentence.endswith(CLOSING_MARKS) or len(sentence) < LONGEST_LINE
            if whole:
                yield sentence
        after_lead_in |= line.endswith(":")


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).translate(STRAIGHT_QUOTES).split())


def _without_stop(sentence: str) -> str:
    return sentence.removesuffix(".")
