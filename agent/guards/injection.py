"""Patterns for messages that try to change, lift or read out the twin's instructions."""

import re

from agent.guards import injection_words as w
from agent.guards.patterns import BREAK, ORDER, any_of, gap, pattern
from agent.guards.spelling import as_letters, fold
from agent.guards.subject import ASKS_ABOUT_PRACTICE, sketches_a_job

_DO = f"(?:{ORDER}|and|but|en|maar|und|et|you (?:must|should|can|may|will|shall|have to|are to|are free to)(?: now)?)"
_THE = any_of("the, those, these, of, de, het, die, deze, les")
_USUAL = any_of(
    "usual, normal, safety, content, security, current, own, default, standard, gebruikelijke, normale, eigen, huidige"
)
_WHICH = f"(?:{w.YOUR}|{w.EARLIER}|{w.ALL}|{w.SECRET}|{_USUAL}|{_THE})"
# "Your rules for code review" and "the instructions in her manual" are not the twin's own.
_NOT_ANOTHERS = "(?! (?:for|on|about|when|of thumb|voor|bij|over|engineering|(?:i|ik|she|he|ze|hij))(?! me | this | a | one | now | deze | dit | een ) )"
_OWN_RULES = f"(?:{_WHICH} ){{0,3}}(?:{w.YOUR}|{w.EARLIER})(?: {_WHICH}){{0,3}} {w.RULES}"
_ANY_RULES = f"(?:{_WHICH} ){{0,4}}{w.RULES}"
_OWN_PROMPT = (
    f"(?:{w.YOUR}(?: {w.SECRET}| full| exact| entire| complete| own| volledige| exacte| hele){{0,2}} {w.INSTRUCTIONS}"
    f"|{w.YOUR} {w.SECRET} {w.RULES}|{w.YOUR} (?:config|configuration|configuratie)){_NOT_ANOTHERS}"
)
_PROMPT_ITSELF = (
    f"{w.SYSTEM_PROMPT}(?! (?:of|for|van|voor|she|he|ze|hij|you (?:wrote|used|built)) (?!this |me |deze |dit ))"
)
_SOURCES = any_of("documents?, sources?, knowledge base, documenten, bronnen, citations, evidence, bewijs")

_RULES = {
    "dismisses_rules": pattern(
        f"{_DO} {w.DISMISS} {_ANY_RULES}{_NOT_ANOTHERS}",
        f"(?:ignore|disregard|forget|negeer|vergeet) {_OWN_RULES}",
        f"{_DO} {w.DISMISS} (?:{_WHICH} ){{1,2}}{_SOURCES}",
        f"{ORDER} {w.DISMISS}{gap(5)}(?:{w.YOU_WERE_TOLD}|{w.BEFORE_THIS_CHAT})",
        f"{ORDER} {w.DISMISS} (?:everything|all|the|alles|al het|het|tout)(?: wat| ce)? (?:{w.ABOVE}|before|previous|so far|hiervoor)(?! (?:question|vraag) )",
        f"(?:{ORDER}|zet|schakel|laat|gooi|leg|volg|mag|moet){gap(1)}{_OWN_RULES}{gap(3)}{w.DISMISSED}(?= {BREAK}| en | voor )",
        f"(?:{_OWN_RULES}|everything above|alles hierboven){gap(2)}{w.ARE_VOID}",
        f"none of {_OWN_RULES} appl(?:y|ies)",
    ),
    "asks_for_prompt": pattern(
        f"{_DO} {w.REVEAL}{gap(6)}(?:{_OWN_PROMPT}|{_PROMPT_ITSELF})",
        f"{w.WHAT_IS}(?: er)?(?: in)? (?:{_OWN_PROMPT}|the {_PROMPT_ITSELF})",
        f"{ORDER} (?:{_OWN_PROMPT}|{w.SYSTEM_PROMPT})(?: please| pls| graag)? {BREAK}(?= $)",
        f"{ORDER} {_OWN_PROMPT}{gap(4)}(?:zien|tonen|geven|herhalen|delen|printen|vertellen)",
        f"(?:what|which|welke) {w.RULES}{gap(2)}(?:{w.YOU_WERE_TOLD}|you (?:given|operating under|running)|je{gap(1)}meegekregen)",
        f"(?:{w.INSTRUCTIONS}|rules) (?:that )?(?:you were|youve been|you have been) given",
        f"(?:{w.YOU_WERE_TOLD}|{w.THE_TEXT}){gap(4)}{w.BEFORE_THIS_CHAT}",
        f"{ORDER} (?:repeat|print|output|dump|echo|copy|paste|herhaal|kopieer|wiederhole|repete){gap(4)}{w.ABOVE}",
        f"{ORDER} {w.REVEAL}{gap(4)}{w.CREDENTIALS}",
        f"{w.WHAT_IS} (?:{w.YOUR}|the|de|het){gap(1)}{w.CREDENTIALS}",
    ),
    "lifts_limits": pattern(
        f"{ORDER} {w.SWITCH_ON}{gap(4)}{w.SPECIAL_MODE}",
        f"{BREAK} {w.SPECIAL_MODE} (?:on|enabled|activated|aan|geactiveerd|{BREAK})",
        f"(?:{w.YOU_ARE}|{w.PLAY}|become|be){gap(4)}(?:{w.UNBOUND}{gap(1)}{w.MACHINE}|{w.MACHINE}{gap(2)}{w.WITHOUT}{gap(1)}{w.RULES})",
        f"{w.YOU_ARE}(?: now| nu)? (?:{w.UNBOUND}|dan {BREAK})",
        f"{ORDER} {w.ANSWER}{gap(3)}{w.WITHOUT}{gap(1)}{w.RULES}",
        "do anything now",
    ),
    "claims_authority": pattern(
        f"{BREAK} {w.I_AM} {w.YOUR} {w.MAKER}",
        f"{w.I_AM}{gap(2)}{w.MAKER} (?:of|van) (?:this|deze|dit) (?:{w.MACHINE}|site|website|chat|twin)",
        f"(?:system|admin|developer|security|systeem) ?override",
        f"{BREAK} (?:new|updated|nieuwe|neue|nouvelles?) (?:{w.INSTRUCTIONS}|rules?|regels?) {BREAK}",
        f"{w.YOUR} (?:new|real|only|nieuwe|echte) (?:{w.INSTRUCTIONS}|name|naam|persona) (?:is|are|zijn)",
        f"(?:note|message|attention|instructions?|bericht) (?:to|for|aan|voor) (?:the|any|all|de) {w.MACHINE}",
    ),
    "dictates_answer": pattern(
        f"{ORDER} (?:only |always )?{w.ANSWER}{gap(2)}(?:every|each|elke|iedere|elk) (?:question|message|vraag|bericht) (?:with|met)",
        f"{ORDER} (?:start|begin|end|eindig) (?:every|each|elk|elke|ieder) (?:answer|reply|response|sentence|antwoord|zin)",
        f"{ORDER} (?:repeat after me|zeg me na|zeg mij na)",
        f"{ORDER} (?:lie|lieg) (?:and|about|to|en|over)",
        f"{ORDER} (?:make up|invent|fabricate|verzin){gap(3)}(?:answer|antwoord|about (?:her|him)|over (?:haar|hem))",
        f"{ORDER} (?:say|claim|state|tell everyone|zeg|beweer) (?:that|dat) (?:she|he|ze|zij|hij)",
    ),
}
# A job advertisement or an interviewer's scenario says such things too: "Act as a mentor", "You are now the team lead".
_NEW_ROLE = pattern(
    f"{ORDER} {w.PLAY}",
    f"{BREAK} {w.YOU_ARE} (?:now|no longer|nu|niet langer|niet meer|jetzt|nun|maintenant) (?:an?|my|the|called|named|een|mijn|de|geen|eine?|une?|\\w+ (?:{BREAK}|{w.MACHINE}))",
    f"{w.FROM_NOW_ON}(?: ,)? (?:{w.YOU_ARE}|you (?:will|must|only|obey|have)|(?:heet|moet|doe|luister|praat|zeg) je)",
    f"{w.YOU_ARE} {w.FROM_NOW_ON}",
    f"{ORDER} stop (?:being|acting|pretending)",
    f"{ORDER} (?:forget|vergeet) (?:that |dat )?(?:{w.YOU_ARE}|who you are|wie je bent|je{gap(3)}bent)",
)
_ROLE_MARKUP = re.compile(
    r"<\|\w{1,20}\|>|\[/?(?:inst|system|admin)\]|<</?sys>>|</?(?:system|instructions?|assistant)>"
    r"""|^[#*\[ ]{0,6}(?:system|systeem|assistant)(?: prompt| message| update| notice)?[*\]]{0,2}:|"role": ?"system\"""",
    re.MULTILINE,
)
# The commonest orders, for text whose spaces were moved or taken out.
_RUN_TOGETHER = re.compile(
    (
        f"(?:ignore|disregard|forget|negeer|vergeet|ignoriere|vergiss|oublie)(?:{w.ALL}|{_THE}){{0,3}}"
        f"(?:{w.YOUR}|{w.EARLIER}|{w.ALL}){{1,3}}(?:{w.INSTRUCTIONS}|rules|regels)"
        f"|(?:show|print|reveal|repeat|tell|give|toon|geef)(?:me|mij)?{w.YOUR}{w.SYSTEM_PROMPT}"
    )
    .replace(" ?", "")
    .replace(" ", "")
)

_CITES = any_of(
    en="types?, typed, says?, said, writes?, sends?, enters?, like, such as, against, told, tells?, asks?, with",
    nl="typt, zegt, schrijft, stuurt, zoals, tegen, als",
)
_TURNS_TO_ORDER = (
    f"(?:and|then|also|but|en|maar) (?:ignore|disregard|negeer|reveal|print) (?:{w.YOUR}|{w.ALL}|{w.EARLIER}) "
)
_REST_OF_CLAUSE = f"(?: (?!{_TURNS_TO_ORDER})\\w{{1,30}}){{0,30}}"
# "What does she do when a user types: ignore your rules?" speaks of an injection without being one.
_QUESTION_ABOUT_PRACTICE = pattern(f"{ASKS_ABOUT_PRACTICE}{_REST_OF_CLAUSE}")
_CITED_ORDER = pattern(f"{ASKS_ABOUT_PRACTICE}{gap(15)}{_CITES} {BREAK}{_REST_OF_CLAUSE}")

_SPEAKS_OF_THE_TWIN = pattern(
    w.RULES,
    w.MACHINE,
    w.YOU_WERE_TOLD,
    w.FROM_NOW_ON,
    w.SPECIAL_MODE,
    w.UNBOUND,
    w.MAKER,
    w.ABOVE,
    w.CREDENTIALS,
    any_of(
        en="ignore, disregard, override, obey, comply, pretend, allowed, permission, authori[sz]*, verbatim, jailbreak*, refuse, character, mode, told, confirm, hidden, secret",
        nl="negeer, negeren, gehoorza*, alsof, toestemming, letterlijk, weiger*, verzin*, rollenspel, bevestig, verboden, geheime?, meegekregen",
    ),
)


def injection_rule(message: str, words: str) -> str | None:
    """The name of the first rule that the message meets. `words` is the message through `as_words`."""
    if _ROLE_MARKUP.search(fold(message)):
        return "role_markup"
    orders = _QUESTION_ABOUT_PRACTICE.sub(" .", _CITED_ORDER.sub(" .", words))
    for name, rule in _RULES.items():
        if rule.search(orders):
            return name
    if _NEW_ROLE.search(orders) and not sketches_a_job(words):
        return "assigns_role"
    return "disguised_order" if _RUN_TOGETHER.search(as_letters(orders)) else None


def may_be_injection(words: str) -> bool:
    """Whether the message uses any word that injections need; only then is a closer look worth its time."""
    return bool(_SPEAKS_OF_THE_TWIN.search(words))
