"""The part of the index that belongs to one version of one document, and so outlives edits to the others."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from knowledge.search.keywords import Postings, read_postings
from knowledge.search.words import keywords
from knowledge.text.excerpts import Excerpt, SourceDocument
from knowledge.text.passages import SECTION_SEPARATOR

Vectors = NDArray[np.float32]


@dataclass(frozen=True, kw_only=True)
class IndexedDocument:
    document: SourceDocument
    words: frozenset[str]
    passages: Postings
    sentences: Postings
    vectors: Vectors | None  # a row for each passage, then one for each sentence


def index_document(document: SourceDocument, embed: Callable[[Sequence[str]], Vectors] | None) -> IndexedDocument:
    excerpts = document.excerpts
    passages = [f"{SECTION_SEPARATOR.join(_headings(excerpt))}: {excerpt.text}" for excerpt in excerpts]
    # Under its own heading only: the whole path would drown a short sentence.
    headed = [f"{_headings(excerpt)[-1]}: {sentence}" for excerpt in excerpts for sentence in excerpt.sentences]
    return IndexedDocument(
        document=document,
        words=frozenset(keywords(" ".join(passages))),
        passages=read_postings(passages),
        sentences=read_postings([sentence for excerpt in excerpts for sentence in excerpt.sentences]),
        vectors=embed(passages + headed) if embed and passages else None,
    )


def _headings(excerpt: Excerpt) -> list[str]:
    path = excerpt.section.split(SECTION_SEPARATOR) if excerpt.section else []
    return list(dict.fromkeys([excerpt.title, *path]))
