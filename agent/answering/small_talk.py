"""Recognises a message that is nothing but small talk, so that it gets a fitting reply without a model."""

import re
from typing import Literal

from agent.guards.spelling import BREAKS, as_words

SmallTalk = Literal["greeting", "thanks", "contact", "help"]

_OWNER = "(?:her|him|them|you|the owner|haar|hem|hen|je|jou|u|ze|de eigenaar)"
_I_WISH = (
    "(?:(?:(?:how|where) )?(?:can|could|may|do|should) i|how to|(?:i|we) (?:want|need|would like|would love) to"
    "|(?:id|wed) (?:like|love) to|is it possible to|(?:can|could) you"
    "|(?:(?:hoe|waar) )?(?:kan|mag|neem|kom|bereik) ik|(?:ik wil|ik zou|we willen|wij willen)(?: graag)?|kun je|kunt u)"
)
_PHRASES: dict[SmallTalk, list[str]] = {
    "contact": [
        f"(?:{_I_WISH} )?(?:leave|send|pass on|take)(?: {_OWNER})? an? (?:message|note|email)(?: (?:for|to) {_OWNER})?",
        f"(?:{_I_WISH} )?(?:contact|reach|email|message|reach out to|talk to|speak to|speak with) {_OWNER}",
        f"(?:{_I_WISH} )?get in (?:touch|contact)(?: with {_OWNER})?",
        f"(?:{_I_WISH} )?(?:{_OWNER} )?(?:een )?(?:bericht|berichtje|boodschap|mail|mailtje)(?: (?:voor|aan) {_OWNER})?"
        f"(?: willen)? (?:achterlaten|sturen|doorgeven)(?: (?:voor|aan|naar) {_OWNER})?",
        f"(?:{_I_WISH} )?(?:met {_OWNER} )?(?:in )?contact(?: met {_OWNER})?"
        f"(?: (?:opnemen|op|komen))?(?: met {_OWNER})?",
        f"{_I_WISH} {_OWNER} (?:bereiken|mailen|spreken|contacteren)|hoe bereik ik {_OWNER}",
    ],
    "help": [
        "what (?:else |kind of questions |questions )?(?:can|could|should) i ask(?: you)?(?: about)?(?: here)?",
        "what can you (?:do|help me with|help with|answer|tell me)(?: for me)?",
        "(?:who|what) (?:are you|is this|am i talking to)|whats this|how does this(?: chat)? work",
        "(?:can you )?help(?: me)?",
        "(?:are you|is this|am i talking to) (?:an? )?(?:bot|chatbot|robot|ai|human|real person|real)",
        "wat (?:kan|mag) ik(?: je| jou| u| hier)?(?: allemaal| zoal)? vragen|welke vragen kan ik(?: je| hier)? stellen",
        "wat (?:kun|kan|kunt) (?:je|jij|u)(?: allemaal| zoal)?(?: doen)?|waarmee (?:kun|kan) je(?: me| mij)? helpen",
        "(?:wie|wat) (?:ben je|ben jij|bent u|is dit)|met wie (?:praat|spreek|chat) ik|hoe werkt dit|hulp",
        "(?:ben je|ben jij|bent u|is dit) een (?:bot|chatbot|robot|ai|mens|echt mens)",
    ],
    "thanks": [
        "(?:many )?(?:thanks|thank you|thx|ty|cheers)(?: a lot| so much| very much| again)?",
        "for (?:your|the) (?:help|time|answers?|info|information)|(?:much )?appreciated|that helps",
        "(?:thats|that is|that was) (?:all|it|helpful|very helpful|clear)(?: for now)?",
        "bye|goodbye|good night|see you(?: later)?|take care|have a (?:nice|good|great) (?:day|evening|weekend|one)",
        "(?:heel erg |hartelijk |hartstikke )?(?:bedankt|dank(?: ?(?:je|u))?(?: ?wel)?|merci)",
        "voor (?:je|uw|de|het) (?:hulp|tijd|antwoord|antwoorden|info|informatie)|dat was (?:het|alles)",
        "doei|doeg|tot ziens|tot later|groetjes|(?:fijne?|prettige?) (?:dag|avond|weekend)(?: nog| verder)?",
    ],
    "greeting": [
        "(?:hi+|hello+|he+y+|hiya|howdy|yo|greetings)(?: there)?|(?:good )?(?:morning|afternoon|evening)|good day",
        "how are you(?: doing)?(?: today)?|hows it going|whats up|nice to meet you",
        "hoi+|hallo+|hee?|ha[ai]|dag|(?:goede|goeie)n? ?(?:morgen|middag|avond|dag)|hoe gaat het(?: met (?:je|jou|u))?",
        "alles goed",
    ],
}
_FILLER = re.compile(
    f"(?:ok|okay|oke|great|perfect|cool|nice|please|and|so|top|prima|super|mooi|duidelijk|hoor|en|graag|{_OWNER}) "
)
_PATTERNS = {kind: [re.compile(f"(?:{phrase}) ") for phrase in phrases] for kind, phrases in _PHRASES.items()}
_MAX_CHARACTERS = 160


def small_talk(message: str, *, owner: str = "") -> SmallTalk | None:
    """The kind of small talk, or None if the message holds anything else. "Hi, who are you?" asks for help."""
    if len(message) > _MAX_CHARACTERS:
        return None
    name = as_words(owner).split()
    words = "".join("you " if word in name else f"{word} " for word in as_words(message).split() if word not in BREAKS)
    words = re.sub("(?:you ){2,}", "you ", words)
    kinds, position = set(), 0
    while position < len(words):
        phrases = [
            (found.end(), kind)
            for kind, patterns in _PATTERNS.items()
            for pattern in patterns
            if (found := pattern.match(words, position))
        ]
        if phrases:
            position, kind = max(phrases)
            kinds.add(kind)
        elif filler := _FILLER.match(words, position):
            position = filler.end()
        else:
            return None
    return next((kind for kind in _PHRASES if kind in kinds), None)
