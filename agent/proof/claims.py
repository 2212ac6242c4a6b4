import re

from pydantic import BaseModel

from agent.proof.checker import check
from agent.proof.tidying import tidied
from agent.proof.verdict import Evidence, Verdict
from knowledge.text.passages import SECTION_SEPARATOR, cut_passages

HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)


class Claim(BaseModel):
    """One line of a file of claims. Other fields, such as a label, are ignored."""

    evidence: str | list[str]
    claim: str
    owner: str = ""
    title: str = ""
    section: str = ""
    previous: str = ""

    def passages(self) -> list[Evidence]:
        texts = [self.evidence] if isinstance(self.evidence, str) else self.evidence
        return [passage for text in texts for passage in self._cut(text)]

    def _cut(self, text: str) -> list[Evidence]:
        """Markdown with headings is read as an import would, so that each line has its own job and dates."""
        if not HEADING.search(text):
            return [Evidence(text, self.title, self.section)]
        return [
            Evidence(passage.text, self.title, SECTION_SEPARATOR.join(filter(None, [self.section, passage.section])))
            for passage in cut_passages(text)
        ]

    def verdict(self) -> Verdict:
        return check(tidied(self.claim), self.passages(), owner=self.owner, previous=self.previous)
