"""The subjects that visitors ask about most, where the search model alone falls short: "pets" is answered by "cat"."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache

from knowledge.languages import CODES, DEFAULT, table
from knowledge.search.keywords import Term, forms
from knowledge.search.words import stem, words

SYNONYM_WEIGHT = 0.8
ANSWER_WEIGHT = 0.6
LONGEST_PHRASE = 3  # words
VAGUE = ("work", "now")


def related(phrase: Sequence[str], language: str) -> Term:
    """The words that can answer a word or phrase of a question. Empty unless it names a subject."""
    return {word: weight for subject in _named_by(phrase, language) for word, weight in _term(subject).items()}


def hints(typed: Sequence[str], language: str) -> list[str]:
    """For each subject among a question's words, a text that is much like its answers."""
    runs = (typed[start : start + size] for start in range(len(typed)) for size in range(1, LONGEST_PHRASE + 1))
    subjects = dict.fromkeys(subject for run in runs for subject in _named_by(run, language))
    english = table(DEFAULT, "search")
    return [
        f"{english['subjects'][each]}, {english['answers'].get(each, '')}" for each in subjects if each not in VAGUE
    ]


def _named_by(phrase: Sequence[str], language: str) -> list[str]:
    return _subjects(language).get(_key(phrase, language), [])


@cache
def subject_words() -> frozenset[str]:
    return frozenset(
        word for code in CODES for each in table(code, "search")["subjects"].values() for word in words(each)
    )


@cache
def _subjects(language: str) -> dict[tuple[str, ...], list[str]]:
    found = defaultdict(list)
    for code in dict.fromkeys([DEFAULT, language]):  # every language borrows English words
        for subject, phrases in table(code, "search")["subjects"].items():
            for phrase in _phrases(phrases):
                found[_key(phrase, language)].append(subject)
    return dict(found)


@cache
def _term(subject: str) -> Term:
    return {
        forms(phrase[0], CODES if code == DEFAULT else [code]): weight
        for kind, weight in [("answers", ANSWER_WEIGHT), ("subjects", SYNONYM_WEIGHT)]
        for code in CODES
        for phrase in _phrases(table(code, "search")[kind].get(subject, ""))
        if len(phrase) == 1
    }


def _phrases(listing: str) -> list[list[str]]:
    return [phrase for each in listing.split(",") if (phrase := words(each))]


def _key(phrase: Sequence[str], language: str) -> tuple[str, ...]:
    return tuple(stem(word, language) for word in phrase)
