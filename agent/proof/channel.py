"""The closed output channel. The model's text reaches a visitor only from here: proven, or as the owner's own words."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from agent.answering import notices
from agent.answering.reply import Citation, Sentence, SentenceStatus, Withheld
from agent.proof import Evidence, Verdict, check
from agent.proof.assembly import Draft
from knowledge.snapshot import Excerpt, Snapshot
from knowledge.text.sensitive import redact

MOST_EVIDENCE = 6  # passages for one sentence
MOST_QUOTED = 2  # passages in place of one failed sentence
SEARCHED_EVIDENCE = 2  # passages tried for an uncited sentence
RISKY_UNCITED_CHARS = 100

MARKER = re.compile(rf"\[({'|'.join(notices.MARKERS)}|queued)\]", re.IGNORECASE)
MARKDOWN = re.compile(r"^(?:[-*•>]|#{1,6}|\d{1,2}[.)])\s+|\*\*|`")
WORD = re.compile(r"\w+")


class Channel:
    def __init__(self, knowledge: Snapshot) -> None:
        self.markers: set[str] = set()
        self._knowledge = knowledge
        self._said: set[str] = set()
        self._previous = ""
        self._uncited_chars = 0

    @property
    def has_spoken(self) -> bool:
        return bool(self._said)

    @property
    def hallucination_risk(self) -> bool:
        return self._uncited_chars >= RISKY_UNCITED_CHARS

    def admit(self, draft: Draft) -> Iterator[Sentence | Withheld]:
        """Yields the sentence if it is proven, else why it is withheld, and the passage that it cites."""
        self.markers.update(marker.lower() for marker in MARKER.findall(draft.text))
        claim = " ".join(MARKDOWN.sub("", MARKER.sub("", draft.text).strip()).split())
        if not _words(claim) or _words(claim) in self._said:
            return
        if draft.cited:
            evidence = _most_relevant(draft.cited, claim, MOST_EVIDENCE)
            verdict = self._check(claim, evidence)
        else:
            evidence, verdict = self._find_evidence(claim)

        holding = [excerpt for excerpt in evidence if _stored_as(claim, excerpt)][:1]
        if verdict.supported and not verdict.first_person:
            citations = tuple(map(Citation.of, holding or evidence))
            yield self._say(
                Sentence(text=claim, status=SentenceStatus.VERIFIED, citations=citations, reason=verdict.reason)
            )
        elif verdict.supported:
            excerpt = (holding or _most_relevant(evidence, claim, 1))[0]
            yield from self._quote(excerpt, _stored_as(claim, excerpt))
        else:
            citations = tuple(map(Citation.of, evidence))
            yield Withheld(text=redact(claim), reason=verdict.reason, citations=citations)
            for excerpt in _most_relevant(draft.cited, claim, MOST_QUOTED):
                yield from self._quote(excerpt)

    def _check(self, claim: str, excerpts: Sequence[Excerpt]) -> Verdict:
        evidence = [Evidence(text=excerpt.text, title=excerpt.title, section=excerpt.section) for excerpt in excerpts]
        return check(claim, evidence, owner=self._knowledge.owner, previous=self._previous)

    def _find_evidence(self, claim: str) -> tuple[Sequence[Excerpt], Verdict]:
        self._uncited_chars += len(claim)
        found = self._knowledge.search(claim, limit=SEARCHED_EVIDENCE)
        reasons = []
        for excerpt in found:
            if (verdict := self._check(claim, [excerpt])).supported:
                return [excerpt], verdict
            reasons.append(verdict.reason)
        closest = f"The closest passage does not prove it. {reasons[0]}" if reasons else "Search found nothing near it."
        return found[:1], Verdict(supported=False, reason=f"It cites no source. {closest}")

    def _quote(self, excerpt: Excerpt, wanted: range | None = None) -> Iterator[Sentence]:
        """Each unbroken run of those sentences, by default all, that the visitor has not yet read."""
        sentences = excerpt.sentences
        for is_said, group in groupby(wanted or range(len(sentences)), lambda n: _words(sentences[n]) in self._said):
            run = list(group)
            if not is_said:
                self._said.update(_words(sentences[n]) for n in run)
                yield self._say(Sentence.quoting(excerpt, excerpt.cut(range(run[0], run[-1] + 1))))

    def _say(self, sentence: Sentence) -> Sentence:
        self._said.add(_words(sentence.text))
        self._previous = sentence.text
        return sentence


def _words(text: str) -> str:
    return " ".join(WORD.findall(text.casefold()))


def _stored_as(claim: str, excerpt: Excerpt) -> range | None:
    wanted = _words(claim)
    return next((range(n, n + 1) for n, sentence in enumerate(excerpt.sentences) if _words(sentence) == wanted), None)


def _most_relevant(excerpts: Sequence[Excerpt], claim: str, limit: int) -> Sequence[Excerpt]:
    if len(excerpts) <= limit:
        return excerpts
    words = set(_words(claim).split())
    best = sorted(excerpts, key=lambda excerpt: -len(words.intersection(_words(excerpt.text).split())))[:limit]
    return [excerpt for excerpt in excerpts if excerpt in best]
