"""How likely a sentence is to answer a question about its writer, whatever the question."""

import re

from knowledge.text.excerpts import Excerpt, SourceDocument
from knowledge.text.phrases import phrases

# In a calibration's units.
PROFILE = 0.25  # on a page such as a CV
POST = -2.5  # on one with a date, which may no longer hold
FIRST_PERSON = 0.25
ASIDE = -5.0  # code, or a pointer to another page

# Passages are plain text, so code is told by its marks: a call, an index, an assignment, a tag, a line's last brace.
_CODE_MARK = re.compile(
    r"\w\((?!s\))|\w\[|[{}]|\s[-+*/:=!<>]?=+>?\s|=[\"']|</|/>|[;(\[]$|^[)\]]|^(?://|/\*|\$ |#|<\w)|\s--\w"
)
WORDS_FOR_A_MARK = 10
LONGEST_POINTER = 120  # characters; a longer sentence says something itself


def standing(document: SourceDocument, language: str) -> list[float]:
    """For each sentence of the document."""
    page = (
        PROFILE
        if phrases("profile_titles", subject="search").fullmatch(document.title)
        else POST
        if document.date
        else 0
    )
    found = []
    for excerpt in document.excerpts:
        personal = FIRST_PERSON * bool(phrases("first_person", language, subject="search").search(excerpt.text))
        for sentence, is_code in zip(excerpt.sentences, _code(excerpt), strict=True):
            points = len(sentence) <= LONGEST_POINTER and phrases("pointers", language, subject="search").search(
                sentence
            )
            found.append(ASIDE if is_code or points else page + personal)
    return found


def _code(excerpt: Excerpt) -> list[bool]:
    """Among lines of code, so is any other that does not end as a sentence does."""
    sentences = excerpt.sentences
    marked = [len(_CODE_MARK.findall(each)) * WORDS_FOR_A_MARK > len(each.split()) for each in sentences]
    if sum(marked) < max(2, len(marked) / 3) and not all(marked):
        return [False] * len(marked)
    return [mark or not each.endswith((".", ":", "!", "?")) for mark, each in zip(marked, sentences, strict=True)]
