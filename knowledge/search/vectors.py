"""Keeps vectors in the database, so that a restart, another worker or an edit embeds only what is new."""

import hashlib
import logging
from collections.abc import Sequence

import numpy as np
from django.db import DatabaseError, transaction

from knowledge.local_models.embedding import Embedder
from knowledge.models import Embedding
from knowledge.search.documents import Vectors

logger = logging.getLogger(__name__)


class VectorStore:
    """Reads while a snapshot is built, and writes only afterwards: embedding is slow and must hold up no writer."""

    def __init__(self) -> None:
        self._unsaved: dict[tuple[str, str], dict[str, Vectors]] = {}

    def embed(self, model: Embedder, document: str, texts: Sequence[str]) -> Vectors:
        stored = Embedding.objects.filter(document_id=document, model=model.name).values_list("digest", "vector")
        known = {digest: np.frombuffer(vector, dtype="<f4") for digest, vector in stored}
        digests = [hashlib.blake2b(text.encode(), digest_size=16).hexdigest() for text in texts]
        missing = {digest: text for digest, text in zip(digests, texts, strict=True) if digest not in known}
        known |= zip(missing, model.embed(list(missing.values())), strict=True)
        vectors = np.array([known[digest] for digest in digests], dtype=np.float32)
        if missing:
            self._unsaved[model.name, document] = {
                d: row for d, row in zip(digests, vectors, strict=True) if d in missing
            }
        return vectors

    def save(self) -> None:
        for (model, document), vectors in self._unsaved.items():
            rows = [
                Embedding(document_id=document, model=model, digest=digest, vector=row.astype("<f4").tobytes())
                for digest, row in vectors.items()
            ]
            try:
                with transaction.atomic():
                    Embedding.objects.bulk_create(rows, ignore_conflicts=True, batch_size=500)
            except DatabaseError as error:  # the document was deleted meanwhile, or the disk is full: answer anyway
                logger.warning("The vectors of document %s were not stored (%s).", document, type(error).__name__)
