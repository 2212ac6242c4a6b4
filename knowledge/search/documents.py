"""The part of the index that belongs to one version of one document, and so outlives edits to the others."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knowledge.languages.detection import detect_language
from knowledge.search.keywords import Postings, read_postings
from knowledge.search.standing import standing
from knowledge.search.words import keywords
from knowledge.text.excerpts import Excerpt, SourceDocument
from knowledge.text.passages import SECTION_SEPARATOR

Vectors = NDArray[np.float32]


@dataclass(frozen=True, kw_only=True)
class IndexedDocument:
    document: SourceDocument
    language: str
    words: frozenset[str]
    passages: Postings
    sentences: Postings
    standing: NDArray[np.float32]  # for each sentence
    vectors: Vectors | None = None  # a row for each of `texts_to_embed`


def index_document(document: SourceDocument) -> IndexedDocument:
    """By keyword. Its vectors take a hundred times as long, and are added later."""
    passages = [with_headings(excerpt) for excerpt in document.excerpts]
    sentences = [sentence for excerpt in document.excerpts for sentence in excerpt.sentences]
    language = detect_language("\n".join(sentences))
    return IndexedDocument(
        document=document,
        language=language,
        words=frozenset(keywords(" ".join(passages), language)),
        passages=read_postings(passages, language),
        sentences=read_postings(sentences, language),
        standing=np.array(standing(document, language), dtype=np.float32),
    )


def texts_to_embed(document: SourceDocument) -> list[str]:
    excerpts = document.excerpts
    # Under its own heading only: the whole path would drown a short sentence.
    headed = [f"{_headings(excerpt)[-1]}: {sentence}" for excerpt in excerpts for sentence in excerpt.sentences]
    return [*map(with_headings, excerpts), *headed]


def with_headings(excerpt: Excerpt) -> str:
    return f"{SECTION_SEPARATOR.join(_headings(excerpt))}: {excerpt.text}"


def _headings(excerpt: Excerpt) -> list[str]:
    path = excerpt.section.split(SECTION_SEPARATOR) if excerpt.section else []
    return list(dict.fromkeys([excerpt.title, *path]))
