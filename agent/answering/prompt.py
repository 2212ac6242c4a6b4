"""One turn's prompt. It only grows, since the provider signs each thinking block for all that stands before it."""

import json
from collections.abc import Sequence
from typing import Any

from agent.answering import notices
from agent.answering.prefix import CACHED, Json, json_size, prefix_of
from agent.answering.reply import Exchange, Sentence
from knowledge.snapshot import Excerpt, Snapshot
from knowledge.text.passages import SECTION_SEPARATOR

RETRIEVED_PASSAGES = 6
HISTORY_CHARS = 24_000
HISTORY_STEP = 4  # turns dropped at once, so that the cached history does not shift with every question


class Prompt:
    def __init__(self, knowledge: Snapshot, history: Sequence[Exchange], message: str) -> None:
        self.prefix = prefix_of(knowledge)
        self._search_results: list[Excerpt] = []
        self._after_prefix: list[Json] = []
        for exchange in _recent(history):
            self.append("user", [_text(exchange.message)])
            self.append("assistant", [_text(_replay(exchange.sentences, knowledge))])
        question = [_text(message) | CACHED]
        if not self.prefix.is_whole:
            # After the cache mark: the next turn's history will not hold these.
            earlier = [exchange.message for exchange in history]
            question += self.offer(knowledge.search(message, earlier=earlier, limit=RETRIEVED_PASSAGES))
        self.append("user", question)

    @property
    def messages(self) -> list[Json]:
        first, *rest = self._after_prefix
        return [{"role": "user", "content": [*self.prefix.blocks, *first["content"]]}, *rest]

    @property
    def bytes_after_prefix(self) -> int:
        return json_size(self._after_prefix)

    def append(self, role: str, content: list[Json]) -> None:
        # The model's own output comes back here, and a lone surrogate in it could not be sent.
        sendable = json.loads(json.dumps(content, ensure_ascii=False).encode(errors="ignore"))
        self._after_prefix.append({"role": role, "content": sendable})

    def offer(self, excerpts: Sequence[Excerpt]) -> list[Json]:
        """Citable blocks for the passages. Append them in the order of offering: the API numbers them that way."""
        self._search_results += excerpts
        return [
            {
                "type": "search_result",
                "source": excerpt.url or f"document:{excerpt.document}",
                "title": SECTION_SEPARATOR.join(filter(None, [excerpt.title, excerpt.section])),
                "content": [_text(excerpt.text)],
                "citations": {"enabled": True},
            }
            for excerpt in excerpts
        ]

    def resolve(self, citation: Json) -> Sequence[Excerpt]:
        """Our own stored passages at the cited place. The citation's copy of the text is never read."""
        start, end = citation.get("start_block_index"), citation.get("end_block_index")
        if citation.get("type") == "search_result_location":
            return _at(self._search_results, citation.get("search_result_index"))
        if citation.get("type") == "content_block_location" and isinstance(start, int) and isinstance(end, int):
            for document in _at(self.prefix.documents, citation.get("document_index")):
                if 0 <= start < end <= len(document.excerpts):
                    return document.excerpts[start:end]
        return []


def _at(items: Sequence[Any], index: object) -> list[Any]:
    return [items[index]] if isinstance(index, int) and 0 <= index < len(items) else []


def _text(text: str) -> Json:
    return {"type": "text", "text": text}


def _recent(history: Sequence[Exchange]) -> Sequence[Exchange]:
    sizes = [len(turn.message) + sum(len(sentence.text) for sentence in turn.sentences) for turn in history]
    start = 0
    while sum(sizes[start:]) > HISTORY_CHARS:
        start += HISTORY_STEP if start + HISTORY_STEP < len(history) else 1
    return history[start:]


def _replay(sentences: Sequence[Sentence], knowledge: Snapshot) -> str:
    parts = [
        notices.replayed(sentence.notice) if sentence.notice else sentence.text
        for sentence in sentences
        if _still_published(sentence, knowledge)
    ]
    return " ".join(filter(None, parts)) or "[unknown]"


def _still_published(sentence: Sentence, knowledge: Snapshot) -> bool:
    return all(
        any(
            citation.quote in excerpt.text
            for document in knowledge.documents
            if document.id == citation.document
            for excerpt in document.excerpts
        )
        for citation in sentence.citations
    )
