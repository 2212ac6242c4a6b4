"""A source's change that clashes with an edit waits here until an editor chooses the words."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

from django.contrib.auth.models import User
from django.db import transaction

from knowledge import services
from knowledge.models import Document, SourceText, Version
from knowledge.publishing.merging import Merge, content_of, merge


class Outdated(Exception):
    """The document or its source changed after the clashes were shown."""


@dataclass(frozen=True)
class Conflict:
    merge: Merge
    token: str  # stands for the two texts that were compared


def conflict_of(document: Document) -> Conflict | None:
    text = SourceText.objects.filter(document=document, conflicting__isnull=False).first()
    latest = document.latest_version()
    if text is None or text.conflicting is None or latest is None:
        return None
    token = hashlib.sha256(repr([latest.pk, sorted(text.conflicting.items())]).encode()).hexdigest()
    return Conflict(merge(before=text.merged, editor=content_of(latest), source=text.conflicting), token)


@transaction.atomic
def settle(*, document: Document, token: str, choices: Sequence[str], by: User | None) -> Version:
    """Saves the merged text as a draft, with the chosen words for each clash. Raises Outdated."""
    latest = Document.objects.select_for_update().get(pk=document.pk).latest_version()
    conflict = conflict_of(document)
    if latest is None or conflict is None or conflict.token != token:
        raise Outdated
    content = conflict.merge.content(choices)
    text = SourceText.objects.get(document=document)
    text.merged, text.conflicting = text.conflicting, None
    text.save()
    return services.save_document(
        source=document.source,
        title=content["title"],
        markdown=content["markdown"],
        url=content["url"],
        date=content["date"],
        language=latest.language,
        author=by,
    ).version
