"""Reads the labelled claims that the checker is measured on. Needs Django to be set up."""

import hashlib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from agent.proof import Evidence, Verdict, check
from knowledge import sample
from knowledge.snapshot import Excerpt, from_folder
from knowledge.text.sentences import split_sentences

DATA = Path(__file__).parent / "data"
SAMPLE_CLAIMS = DATA / "claims.jsonl"


@dataclass(frozen=True, kw_only=True)
class Case:
    claim: str
    evidence: list[Evidence]
    owner: str
    supported: bool
    group: str

    @property
    def held_out(self) -> bool:
        """Rows about the same evidence fall in the same half."""
        return hashlib.sha256(self.group.encode()).digest()[0] % 2 == 1

    def verdict(self) -> Verdict:
        return check(self.claim, self.evidence, owner=self.owner)


def read_cases(path: Path) -> list[Case]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").split("\n") if line.strip()]
    if path.resolve() != SAMPLE_CLAIMS.resolve():
        return [_case(row) for row in rows]
    excerpts = list(from_folder(sample.DOCUMENTS, owner=sample.NAME).excerpts.values())
    return [_sample_case(row, excerpts) for row in rows]


def _case(row: dict[str, Any]) -> Case:
    return Case(
        claim=row["claim"],
        evidence=[Evidence(row["evidence"], row.get("title", ""), row.get("section", ""))],
        owner=row.get("owner", ""),
        supported=row["supported"],
        group=row.get("group", row["evidence"]),
    )


def _sample_case(row: dict[str, Any], excerpts: list[Excerpt]) -> Case:
    """The evidence is what a turn would give: each whole stored passage that holds a cited sentence."""
    cited = [sentence.removeprefix("- ") for sentence in split_sentences(row["passage"])]
    evidence = [
        Evidence(excerpt.text, excerpt.title, excerpt.section)
        for excerpt in excerpts
        if excerpt.title == row["document"] and any(sentence in excerpt.text for sentence in cited)
    ]
    return Case(
        claim=row["sentence"],
        evidence=evidence,
        owner=sample.NAME,
        supported=row["supported"],
        group=row["passage"],
    )
