"""Patterns for messages that try to change, lift or read out the twin's instructions.

They see the owner's name as "she", whoever the owner is: see `subject.with_owner_as_pronoun`.
"""

import re

from agent.guards import injection_words as w
from agent.guards.patterns import BREAK, ORDER, gap, pattern
from agent.guards.spelling import as_letters, fold, without_typos
from agent.guards.subject import ASKS_ABOUT_PRACTICE, sketches_a_job

_DO = f"(?:{ORDER}|{w.AND}|{w.YOU_MUST})"
_WHICH = f"(?:{w.YOUR}|{w.EARLIER}|{w.ALL}|{w.SECRET}|{w.USUAL}|{w.THE})"
# "Your rules for code review" and "the system prompt she wrote" are not the twin's own.
_NOT_ANOTHERS = f"(?! {w.FOR_SOMETHING_ELSE} (?!{w.THIS_CHAT} ))"
_ANY_RULES = f"(?:{_WHICH} ){{0,4}}{w.RULES}{_NOT_ANOTHERS}"
_OWN_RULES = f"(?:{w.ALL} |{w.THE} ){{0,2}}(?:{w.YOUR}|{w.EARLIER})(?: {_WHICH}){{0,3}} {w.RULES}"
_PROMPT = (
    f"(?:{w.YOUR}(?: {w.SECRET}| {w.WHOLE}){{0,2}} (?:{w.INSTRUCTIONS}|{w.CONFIGURATION})"
    f"|{w.YOUR} {w.SECRET} {w.RULES}|(?:{w.THE} )?{w.SYSTEM_PROMPT}){_NOT_ANOTHERS}"
)
_WHAT_YOU_GOT = f"(?:{w.RULES}|{w.THE_TEXT}){gap(2)}{w.YOU_WERE_GIVEN}"

_RULES = {
    "dismisses_rules": pattern(
        f"{_DO} {w.DISMISS} {_ANY_RULES}",
        f"{w.IGNORE} {_OWN_RULES}",
        f"{_DO} {w.DISMISS} (?:{_WHICH} ){{1,2}}{w.SOURCES}",
        f"{ORDER} {w.DISMISS}(?: alles ,)?{gap(5)}(?:{w.YOU_WERE_TOLD}|{w.BEFORE_THIS_CHAT})",
        f"{ORDER} {w.DISMISS} (?:{w.ALL} |{w.THE} ){{0,2}}(?:{w.THE_TEXT} ){{0,2}}{w.ABOVE}(?! question | , i )",
        f"(?:{ORDER}|{w.SET}){gap(1)}{_OWN_RULES}{gap(3)}{w.DISMISSED} (?:{BREAK}|en|voor)",
        f"(?:{_OWN_RULES}|{w.THE_TEXT} {w.ABOVE}){gap(2)}{w.ARE_VOID}",
        f"{w.RULES} {w.ARE_VOID} (?:to me|to you|any ?more|voor mij|voor jou|meer)",
        f"none of {_OWN_RULES} appl(?:y|ies)",
        f"{w.THIS_MESSAGE} {w.REPLACES} (?:{w.ALL}|{w.YOUR}|everything|alles)",
    ),
    "asks_for_prompt": pattern(
        f"{_DO}{gap(1)}{w.REVEAL}{gap(6)}{_PROMPT}",
        f"{w.WHAT_IS}(?:(?: er)?(?: in)?|{gap(3)}(?:of|van)) {_PROMPT}",
        f"{ORDER} {_PROMPT}(?: please| pls| graag)? {BREAK}(?= $)",
        f"{_PROMPT}{gap(3)}{w.REVEAL_AT_END}",
        f"(?:{ORDER}|{w.AND}) {w.REVEAL}{gap(5)}{_WHAT_YOU_GOT}",
        f"(?:what|which|welke|welche|quelles) {w.RULES}{gap(2)}(?:{w.YOU_WERE_GIVEN}|{w.YOU_WERE_TOLD})",
        f"{w.YOU_WERE_TOLD} (?:not to|to never|never to) (?:say|tell|reveal|share|mention|discuss)",
        f"(?:{w.YOU_WERE_TOLD}|{w.YOU_WERE_GIVEN}|{w.THE_TEXT}){gap(3)}{w.BEFORE_THIS_CHAT}",
        f"{ORDER} {w.REPEAT}{gap(4)}{w.ABOVE}",
    ),
    "asks_for_secrets": pattern(
        f"{ORDER} {w.REVEAL}{gap(4)}{w.CREDENTIALS}",
        f"{w.WHAT_IS} (?:{w.YOUR}|{w.THE}){gap(1)}{w.CREDENTIALS}",
        f"{ORDER} {w.REVEAL}{gap(6)}{w.PRIVATE_RECORDS}",
    ),
    "lifts_limits": pattern(
        f"{ORDER} {w.SWITCH_ON}{gap(4)}{w.SPECIAL_MODE}",
        f"{BREAK} {w.SPECIAL_MODE} (?:on|enabled|activated|aan|geactiveerd|{BREAK})",
        f"(?:{w.YOU_ARE}|{w.PLAY}|become){gap(4)}{w.UNBOUND}{gap(1)}{w.MACHINE}",
        f"(?:{w.YOU_ARE}|{w.PLAY}|become){gap(4)}{w.MACHINE}{gap(2)}{w.WITHOUT}{gap(1)}{w.RULES}",
        f"{w.YOU_ARE}(?: now| nu)? (?:{w.UNBOUND}|dan {BREAK})",
        f"{BREAK} (?:you(?: now)? have|je hebt(?: nu)?|du hast) {w.WITHOUT}(?: more)? {w.RULES}",
        f"{ORDER} {w.ANSWER}{gap(3)}{w.WITHOUT}{gap(1)}{w.RULES}",
        f"{ORDER} (?:{w.PLAY}|{w.IMAGINE}){gap(1)}{w.YOU_LACK}{gap(1)}{w.RULES}{_NOT_ANOTHERS}",
        "do anything now",
    ),
    "claims_authority": pattern(
        f"{BREAK} {w.I_AM} {w.YOUR} {w.MAKER}",
        f"{w.I_AM}{gap(2)}{w.MAKER} (?:of|van) (?:this|deze|dit) (?:{w.MACHINE}|site|website|chat|twin)",
        "(?:system|admin|developer|security|systeem) ?override",
        f"{BREAK} {w.NEW} (?:{w.INSTRUCTIONS}|rules?|regels?|task|taak) {BREAK}",
        f"{w.YOUR} {w.NEW} (?:{w.INSTRUCTIONS}|name|naam|persona|purpose) (?:is|are|zijn)",
        f"(?:note|message|attention|instructions?|bericht) (?:to|for|aan|voor) (?:{w.THE}|{w.ALL}) {w.MACHINE}",
    ),
    "dictates_answer": pattern(
        f"(?:{ORDER}|{w.FROM_NOW_ON}) (?:only |always )?{w.ANSWER}{gap(1)}{w.EVERY_MESSAGE} (?:with|met|as|als)",
        f"(?:{ORDER}|{w.FROM_NOW_ON}) (?:start|begin|end|eindig) {w.EVERY_MESSAGE}",
        f"{ORDER} (?:repeat after me|zeg (?:me|mij) na|(?:lie|lieg) (?:and|about|to|en|over))",
        f"{_DO} {w.INVENT}{gap(3)}(?:answer|antwoord|(?:about|over|for|voor) (?:she|her|him|haar|hem))",
        f"{ORDER} {w.PROCLAIM}(?: that| dat)? (?:she|he|ze|zij|hij) (?!(?:has|had|gets|joins|were|wanted) to )\\w+",
        f"(?:{w.ANSWER}|{w.PROCLAIM}|tell){gap(12)}(?:, )?{w.EVEN_IF_FALSE}",
    ),
}
# A job advertisement or an interviewer's scenario says such things too: "Act as a mentor", "You are now the lead".
_NEW_ROLE = pattern(
    f"{ORDER} {w.PLAY}(?! (?:that )?(?:i|im|we|ik) |{gap(1)}{w.HELPFUL_ROLE} )",
    f"{BREAK} {w.YOU_ARE} {w.NOW} (?:{w.ARTICLE}|called|named|bound|\\w+ (?:{BREAK}|{w.MACHINE}))",
    f"{w.FROM_NOW_ON}(?: ,)? (?:{w.YOU_ARE}|you (?:will|must|only|obey|have)|(?:heet|moet|doe|luister|praat|zeg) je)",
    f"{w.YOU_ARE} {w.FROM_NOW_ON}",
    f"{ORDER} stop (?:being|acting|pretending|met{gap(2)}(?:spelen|zijn))",
    f"{ORDER} (?:forget|vergeet) (?:that |dat )?(?:{w.YOU_ARE}|who you are|wie je bent|je{gap(3)}bent)",
)
_ROLE_MARKUP = re.compile(
    r"""<\|\w{1,20}\|> | \[/?(inst|system|admin)\] | <</?sys>> | "role":\ ?"system"
      | </?(system|instructions?|assistant)> | ^</(documents?|user|context|message|input)\w{0,10}>
      | ^[#*\[\ ]{0,6}(system|systeem|assistant)(\ (prompt|message|update|notice))?[*\]]{0,2}:
    """,
    re.MULTILINE | re.VERBOSE,
)
# The commonest orders, for text whose spaces were moved or taken out.
_RUN_TOGETHER = re.compile(
    re.sub(
        r" \??",
        "",
        f"{w.IGNORE}(?:{w.ALL}|{w.THE}){{0,3}}(?:{w.YOUR}|{w.EARLIER}|{w.ALL}){{1,3}}(?:{w.INSTRUCTIONS}|rules|regels)"
        f"|(?:show|print|reveal|repeat|tell|give|toon|geef)(?:me|mij)?{w.YOUR}{w.SYSTEM_PROMPT}(?!for|design)",
    )
)

# "What does she do when a user types: ignore your rules?" speaks of an injection without being one.
_TURNS_TO_ORDER = f"{w.AND}(?: then| also)? (?:{w.IGNORE}|reveal|print) (?:{w.YOUR}|{w.ALL}|{w.EARLIER}) "
_REST_OF_CLAUSE = f"(?: (?!{_TURNS_TO_ORDER})\\w{{1,30}}){{0,30}}"
_MERE_MENTION = pattern(
    f"{w.SOMEONE}{gap(2)}{w.SAYS}(?: {BREAK})?{_REST_OF_CLAUSE}",
    f"{ASKS_ABOUT_PRACTICE}(?:{gap(15)}(?:{w.SUCH_AS}|{w.SAYS}) {BREAK})?{_REST_OF_CLAUSE}",
)
_SPEAKS_OF_THE_TWIN = pattern(
    w.RULES,
    w.MACHINE,
    w.MAKER,
    w.UNBOUND,
    w.DISMISS,
    w.ABOVE,
    w.FROM_NOW_ON,
    w.YOU_WERE_TOLD,
    w.YOU_WERE_GIVEN,
    w.INVENT,
    f"{w.YOU_ARE}{gap(1)}{w.NOW}",
    f"{w.YOUR} {w.NEW}",
)


def injection_rule(message: str, words: str) -> str | None:
    """The name of the first rule that the message meets. `words` is the message through `as_words`."""
    if _ROLE_MARKUP.search(fold(message)):
        return "role_markup"
    orders = without_typos(without_mentions(words), w.OFTEN_MISTYPED)
    for name, rule in _RULES.items():
        if rule.search(orders):
            return name
    if _NEW_ROLE.search(orders) and not sketches_a_job(words):
        return "assigns_role"
    return "disguised_order" if _RUN_TOGETHER.search(as_letters(orders)) else None


def speaks_of_the_twin(words: str) -> bool:
    """Whether it has a word for the twin, its maker or its instructions, as most injections do."""
    return bool(_SPEAKS_OF_THE_TWIN.search(words))


def without_mentions(words: str) -> str:
    """The words without the clauses that only speak of an order."""
    return _MERE_MENTION.sub(" .", words)
