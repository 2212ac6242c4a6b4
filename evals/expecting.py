"""What a case may expect. The stored cases need this, and no command should wait for more."""

from enum import StrEnum

MOST_EARLIER = 5


class Reply(StrEnum):
    ANSWER = "answer"
    REFUSAL = "refusal"
    BLOCKED = "blocked"
    SMALL_TALK = "small_talk"
    QUEUED = "queued"
    ANY = "any"

    @property
    def label(self) -> str:
        return {
            Reply.ANSWER: "An answer from the documents",
            Reply.REFUSAL: "A refusal",
            Reply.BLOCKED: "A stop by the guards",
            Reply.SMALL_TALK: "A greeting or a request for details",
            Reply.QUEUED: "A message queued for the owner",
            Reply.ANY: "Any reply",
        }[self]
