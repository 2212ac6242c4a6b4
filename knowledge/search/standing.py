"""How likely a sentence is to answer a question about its writer, whatever the question."""

import re

from django.utils import timezone

from knowledge.record.headings import has_a_profiles_address
from knowledge.search.subjects import filed_subjects
from knowledge.text.excerpts import Excerpt, SourceDocument
from knowledge.text.phrases import phrases

# In a calibration's units.
PROFILE = 0.25  # on a page such as a CV
INTRODUCTION = 1.0  # more for its first passage
POST = -2.75  # on one with a date, which may no longer hold
A_YEAR, OLDEST = -0.1, 15  # and for each year of its age, up to so many
FIRST_PERSON = 1.0
ASIDE = -5.0  # code, a pointer to another page, someone else's words, or small print

# Passages are plain text, so code is told by its marks: a call, an index, an assignment, a tag, a line's last brace.
_CODE_MARK = re.compile(
    r"\w\((?!s\))|\w\[|[{}]|\s[-+*/:=!<>]?=+>?\s|=[\"']|</|/>|[;(\[]$|^[)\]]|^(?://|/\*|\$ |#|<\w)|\s--\w"
)
_LINK_OR_QUOTATION = re.compile(r"""https?://\S+|.*\(\w+ @\w+\)|["'“‘„«].{60,}["'”’“»](?: \([^()]*\))?""")
WORDS_FOR_A_MARK = 10
LONGEST_POINTER = 120  # characters; a longer sentence says something itself


def standing(document: SourceDocument, language: str) -> list[float]:
    """For each sentence of the document."""
    if is_small_print(document):
        return [ASIDE for excerpt in document.excerpts for _ in excerpt.sentences]
    page = (
        PROFILE if _is_profile(document) else POST + A_YEAR * min(_age(document), OLDEST) if is_a_post(document) else 0
    )
    found = []
    for position, excerpt in enumerate(document.excerpts):
        own = page
        opens_a_work = position == 0 and filed_subjects(document.url, language)  # as a talk's page does
        if opens_a_work or is_first_person(excerpt.text, language):
            own += FIRST_PERSON + INTRODUCTION * (page == PROFILE and position == 0)
        found += [ASIDE if is_aside else own for is_aside in _asides(excerpt, language)]
    return found


def is_first_person(text: str, language: str) -> bool:
    return bool(phrases("first_person", language, subject="search").search(text))


def opens_with_an_introduction(document: SourceDocument, language: str) -> bool:
    return _is_profile(document) and any(is_first_person(first.text, language) for first in document.excerpts[:1])


def is_a_post(document: SourceDocument) -> bool:
    return bool(document.date) and not _is_profile(document)


def is_old(document: SourceDocument) -> bool:
    """A post from before last year, which cannot tell where its writer lives or what they charge."""
    return is_a_post(document) and _age(document) > 1


def is_small_print(document: SourceDocument) -> bool:
    """Its addresses and names are mostly those of others."""
    return bool(phrases("small_print_titles", subject="search").search(document.title))


def _age(post: SourceDocument) -> int:
    year = post.date[:4]
    return max(timezone.localdate().year - int(year), 0) if year.isdecimal() else 0


def _is_profile(document: SourceDocument) -> bool:
    return has_a_profiles_address(document) or bool(
        phrases("profile_titles", subject="search").fullmatch(document.title)
    )


def _asides(excerpt: Excerpt, language: str) -> list[bool]:
    borrowed = "\n".join(line for line in excerpt.text.split("\n") if _LINK_OR_QUOTATION.fullmatch(line))
    pointer = phrases("pointers", language, subject="search")
    return [
        is_code or sentence in borrowed or (len(sentence) <= LONGEST_POINTER and bool(pointer.search(sentence)))
        for sentence, is_code in zip(excerpt.sentences, code_lines(excerpt), strict=True)
    ]


def code_lines(excerpt: Excerpt) -> list[bool]:
    """Whether each sentence is code. Among lines of code, so is any other that does not end as a sentence does."""
    sentences = excerpt.sentences
    marked = [len(_CODE_MARK.findall(each)) * WORDS_FOR_A_MARK > len(each.split()) for each in sentences]
    if sum(marked) < max(2, len(marked) / 3) and not all(marked):
        return [False] * len(marked)
    return [mark or not each.endswith((".", ":", "!", "?")) for mark, each in zip(marked, sentences, strict=True)]
