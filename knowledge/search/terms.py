"""Turns a question's words into what keyword search looks for."""

from collections.abc import Sequence, Set

from knowledge.search.keywords import Forms, Term, forms
from knowledge.search.spelling import Spelling
from knowledge.search.subjects import LONGEST_PHRASE, is_ambiguous, related
from knowledge.search.words import listed

TYPO_WEIGHT = 0.8
PIECE_WEIGHT = 0.6  # of a compound or a phrase
MOST_TERMS = 32


def read_terms(
    meant: Sequence[str], language: str, spelling: Spelling, *, guessed: Set[str], unknown: Set[str]
) -> tuple[Term, ...]:
    """One for each word that says something, and for each phrase that names a subject."""
    skipped = listed(language, "stop_words")
    if set(meant) - skipped - listed(language, "empty_words"):
        skipped |= listed(language, "empty_words")
    terms = _phrases(meant, language, skipped)
    in_phrases = {word for phrase in terms for word in phrase.split()}
    single = [word for word in dict.fromkeys(meant) if word not in skipped and word not in in_phrases][:MOST_TERMS]
    # "Is she available?" is not about data that is available. "Is the data available?" is.
    all_personal = all(related([word], language) for word in single)
    for word in single:
        terms[word] = {**(_pieces(word, language, spelling, is_unknown=word in unknown)), **related([word], language)}
        if not (all_personal and is_ambiguous(word, language)):
            terms[word][forms(word)] = TYPO_WEIGHT if word in guessed else 1.0
    return tuple(terms.values())[:MOST_TERMS]


def _phrases(meant: Sequence[str], language: str, skipped: Set[str]) -> dict[str, dict[Forms, float]]:
    found = {}
    for size in range(2, LONGEST_PHRASE + 1):
        for phrase in (meant[start : start + size] for start in range(len(meant) - size + 1)):
            if subject := related(phrase, language):
                pieces = {forms(word): PIECE_WEIGHT for word in phrase if word not in skipped}
                found[" ".join(phrase)] = {**pieces, **subject}
    return found


def _pieces(word: str, language: str, spelling: Spelling, *, is_unknown: bool) -> Term:
    """The compounds that hold the word, and the words that it is made of."""
    parts = spelling.parts(word) if is_unknown else []
    term = {forms(piece): PIECE_WEIGHT for piece in spelling.compounds(word) + parts}
    for part in parts:
        term |= {each: weight * PIECE_WEIGHT for each, weight in related([part], language).items()}
    return term
