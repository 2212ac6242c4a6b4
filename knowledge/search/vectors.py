"""Keeps vectors in the database, so that a restart, another worker or an edit embeds only what is new."""

import hashlib
import logging
from collections.abc import Mapping, Sequence

import numpy as np
from django.db import DatabaseError, transaction

from knowledge.local_models.embedding import Embedder
from knowledge.models import Embedding
from knowledge.search.documents import Vectors

logger = logging.getLogger(__name__)


def stored_vectors(model: Embedder, document: str, texts: Sequence[str]) -> dict[str, Vectors]:
    """By text, for those of the texts that have one."""
    wanted = {_digest(text): text for text in texts}
    rows = Embedding.objects.filter(document_id=document, model=model.name).values_list("digest", "vector")
    return {wanted[digest]: np.frombuffer(vector, dtype="<f4") for digest, vector in rows if digest in wanted}


def store_vectors(model: Embedder, document: str, vectors: Mapping[str, Vectors]) -> None:
    rows = [
        Embedding(document_id=document, model=model.name, digest=_digest(text), vector=row.astype("<f4").tobytes())
        for text, row in sorted(vectors.items())  # one order, or two workers on PostgreSQL could lock each other out
    ]
    try:
        with transaction.atomic():
            Embedding.objects.bulk_create(rows, ignore_conflicts=True, batch_size=500)
    except DatabaseError as error:  # the document was deleted meanwhile, or the disk is full: answer anyway
        logger.warning("The vectors of document %s were not stored (%s).", document, type(error).__name__)


def _digest(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=16).hexdigest()
