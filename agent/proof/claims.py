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

    def verdict(self) -> Verdict:
        texts = [self.evidence] if isinstance(self.evidence, str) else self.evidence
        passages = [Evidence(text, self.title, self.section) for text in texts]
        return check(tidied(self.claim), passages, owner=self.owner, previous=self.previous)
