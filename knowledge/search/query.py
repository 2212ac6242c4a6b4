"""Reads a visitor's question: what to look for, and whether it leans on the question before."""

import re
from dataclasses import dataclass

from knowledge.search.keywords import KeywordIndex, Term
from knowledge.search.spelling import Spelling
from knowledge.search.timeline import Moment, moment_asked
from knowledge.search.words import COMMON_WORDS, LONGEST_PHRASE, STOP_WORDS, related_words, words
from knowledge.text.storable import UNSTORABLE

TYPO_WEIGHT = 0.8
PIECE_WEIGHT = 0.6  # of a compound or a phrase
MOST_TERMS = 32
CHARS_READ = 1000

_POINTS_BACK = re.compile(
    r"\b(?:that|it|its|this|those|they|them|their|then|(?<!is )(?<!are )there|dat|die|dit|toen|daar\w*|erv\w+|ermee)\b"
)
_GOES_ON = re.compile(r"(?:and|but|so|en|maar|dus)\b")
_NAME = re.compile(r"(?<=[\w,] )[A-Z][a-z]\w+|(?<=[a-z,] )[A-Z]{3,}\b")
_PRONOUNS = "she he her his him you your yourself ze zij hij haar hem je jij jou jouw".split()
_INTRODUCTION = "your current job and background"


@dataclass(frozen=True, kw_only=True)
class Query:
    wording: str  # as it is embedded
    terms: tuple[Term, ...]
    about_owner: bool  # it has their name, or a pronoun such as "she"
    names_a_stranger: bool  # it has names, and the documents have none of them
    leaning: float  # how much the question before it counts, from 0 to 1
    moment: Moment | None


def read_query(text: str, *, owner: str, vocabulary: KeywordIndex, spelling: Spelling) -> Query:
    text = " ".join(UNSTORABLE.sub(" ", text).split())
    if len(text) > CHARS_READ:  # a long message tends to have its question first or last
        text = f"{text[: CHARS_READ // 2]} {text[-CHARS_READ // 2 :]}"
    # Documents say "I". Left in, "she" and the owner's name draw a question to sentences about other people.
    impersonal = _mentions_of(owner).sub("", text)
    typed = words(impersonal)
    unknown = {word for word in set(typed) - STOP_WORDS - COMMON_WORDS if word not in vocabulary}
    corrections = {word: found for word in sorted(unknown)[:MOST_TERMS] if (found := spelling.correct(word))}
    meant = [corrections.get(word, word) for word in typed]
    terms = _terms(meant, spelling, guessed=set(corrections.values()), unknown=unknown)

    about_owner = impersonal != text
    moment = moment_asked(text)
    leaning = _leaning(" ".join(typed), terms=len(terms), about_owner=about_owner)
    if about_owner and not (terms or leaning or moment):  # "Who is she?"
        return read_query(_INTRODUCTION, owner="", vocabulary=vocabulary, spelling=spelling)

    names = {word for name in _NAME.findall(impersonal) for word in words(name)} - STOP_WORDS
    names = {name for name in names if not related_words([name])}
    return Query(
        wording=" ".join(re.sub(r"\w+", lambda word: corrections.get(word[0].lower(), word[0]), impersonal).split()),
        terms=terms,
        names_a_stranger=bool(names) and names <= unknown - set(corrections),
        about_owner=about_owner,
        leaning=leaning,
        moment=moment,
    )


def _mentions_of(owner: str) -> re.Pattern[str]:
    # A name that is also a word, such as Will or the "de" in a surname, is left to count as that word.
    names = [name for name in re.findall(r"\w\w+", owner) if name.lower() not in STOP_WORDS]
    return re.compile(rf"\b(?:{'|'.join(names + _PRONOUNS)})(?:['’](?:s|re|ve|d|ll))?\b", re.IGNORECASE)


def _terms(meant: list[str], spelling: Spelling, *, guessed: set[str], unknown: set[str]) -> tuple[Term, ...]:
    terms: dict[str, Term] = {}
    in_phrases: set[str] = set()
    for position, word in enumerate(meant):
        for size in range(2, LONGEST_PHRASE + 1):
            phrase = meant[position : position + size]
            if len(phrase) == size and (related := related_words(phrase)):  # "how long" is not about anything long
                terms[" ".join(phrase)] = dict.fromkeys(set(phrase) - STOP_WORDS, PIECE_WEIGHT) | related
                in_phrases.update(phrase)
        if word not in STOP_WORDS and word not in terms and word not in in_phrases:
            pieces = spelling.compounds(word) + (spelling.parts(word) if word in unknown else [])
            itself = {word: TYPO_WEIGHT if word in guessed else 1.0}
            terms[word] = dict.fromkeys(pieces, PIECE_WEIGHT) | related_words([word]) | itself
        if len(terms) >= MOST_TERMS:
            break
    return tuple(terms.values())


def _leaning(sentence: str, *, terms: int, about_owner: bool) -> float:
    """By form alone. A question that has a subject of its own and points at nothing starts a new topic."""
    goes_on = bool(_GOES_ON.match(sentence))
    if _POINTS_BACK.search(sentence):  # "How long did that take?"
        return 1.0 if not terms else 0.6 if terms <= 3 else 0.25
    if not terms:  # "Why?"
        return 1.0 if goes_on or (sentence and not about_owner) else 0.0
    return 0.25 if not about_owner and (goes_on or terms <= 2) else 0.0  # "With which tools?"
