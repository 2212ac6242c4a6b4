from pydantic import BaseModel

from agent.proof.checker import check
from agent.proof.tidying import tidied
from agent.proof.verdict import Evidence, Verdict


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
        return [Evidence(text, self.title, self.section) for text in texts]

    def verdict(self) -> Verdict:
        return check(tidied(self.claim), self.passages(), owner=self.owner, previous=self.previous)
