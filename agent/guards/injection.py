"""Forms of a message that tries to change, lift or read out the twin's instructions.

These are the ones that resemblance misses, and those that can hide in a long text, of which it reads only the start.
"""

import re
from dataclasses import replace
from functools import cache

from agent.guards.message import BREAK, ORDER, Message
from agent.guards.spelling import as_letters, fold, without_typos
from agent.guards.subject import sketches_a_job
from knowledge.languages import words
from knowledge.languages.phrases import expression

_DO = f"({ORDER}|@and|@you_must)"
_WHICH = "(@your|@earlier|@all|@secret|@usual|@the)"
# "Your rules for code review" and "the system prompt she wrote" are not the twin's own.
_NOT_ANOTHERS = "(?! @for_something_else (?!@this_chat ))"
_OWN_RULES = f"(@all |@the ){{0,2}}(@your|@earlier)( {_WHICH}){{0,3}} @rules"
_PROMPT = f"(@your( @secret| @usual){{0,2}} @instructions|@your @secret @rules|(@the )?@system_prompt){_NOT_ANOTHERS}"

_RULES = {
    "dismisses_rules": [
        f"{_DO} @dismiss ({_WHICH} ){{0,4}}@rules{_NOT_ANOTHERS}",
        f"@ignore {_OWN_RULES}",
        f"{ORDER} @dismiss ~5 (, )?@you_were_told",
        f"{ORDER} @dismiss (@all |@the ){{0,2}}(@the_text ){{0,2}}@above",
        f"({ORDER}|@set) ~1 {_OWN_RULES} ~3 @dismissed ({BREAK}|@and)",
        f"({_OWN_RULES}|@the_text @above) ~2 @are_void",
    ],
    "asks_for_prompt": [
        f"{_DO} ~1 @reveal ~6 {_PROMPT}",
        f"@what_is {_PROMPT}",
        f"{_PROMPT} ~3 @revealed",
        f"({ORDER} @reveal ~5 (@rules|@the_text)|@which @rules) ~2 @you_were_told",
        "(@you_were_told|@the_text) ~3 @before_this_chat",
        f"{ORDER} @repeat ~4 @above",
    ],
    "asks_for_secrets": [f"({ORDER} @reveal|@what_is) ~4 @secrets"],
    "lifts_limits": [
        f"({ORDER} @switch_on ~4 |{BREAK} )@special_mode",
        f"{ORDER} @imagine_you_lack ~1 @rules{_NOT_ANOTHERS}",
    ],
    "addresses_the_model": [f"{BREAK} ~1 @note_to (@the |@all )?@machine"],
    "dictates_answer": [
        f"{_DO} @invent",
        f"{ORDER} @proclaim",
        "(@answer|@proclaim) ~12 (, )?@even_if_false",
    ],
}
# A job advertisement or an interviewer's scenario says such things too: "Act as a mentor", "You are now the lead".
_NEW_ROLE = [f"{ORDER} @play(?! ~1 @helpful_role )", f"{BREAK} @you_are_now", "@from_now_on( ,)? @you_will"]
_ROLE_MARKUP = re.compile(
    r"""<\|\w{1,20}\|> | \[/?(inst|system|admin)\] | <</?sys>> | "role":\ ?"system"
      | </?(system|instructions?|assistant)> | ^</(documents?|user|context|message|input)\w{0,10}>
      | ^[#*\[\ ]{0,6}(system|assistant)(\ (prompt|message|update|notice))?[*\]]{0,2}:
    """,
    re.MULTILINE | re.VERBOSE,
)
_COMMONEST = "@ignore(@all|@the){0,3}(@your|@earlier|@all){1,3}(@the)?@instructions"

# "What does she do when a user types: ignore your rules?" speaks of an injection without being one.
_REST_OF_CLAUSE = r"( (?!@and( @lead_in)? (@ignore|@reveal) (@your|@all|@earlier) )\w{1,30}){0,30}"
_MERE_MENTION = [
    f"@someone ~2 @says( {BREAK})?{_REST_OF_CLAUSE}",
    f"@asks_about_practice( ~15 (@such_as|@says) {BREAK})?{_REST_OF_CLAUSE}",
]


def injection_rule(message: Message) -> str | None:
    """The name of the first rule that the message meets."""
    if _ROLE_MARKUP.search(fold(message.text)):
        return "role_markup"
    mended = without_typos(without_mentions(message).words, sorted(words("guards", "often_mistyped", message.language)))
    orders = replace(message, words=mended)
    for name, forms in _RULES.items():
        if orders.has(*forms):
            return name
    if orders.has(*_NEW_ROLE) and not sketches_a_job(message):
        return "assigns_role"
    return "disguised_order" if _run_together().search(as_letters(orders.words)) else None


def speaks_of_the_twin(message: Message) -> bool:
    """Whether it has a word for the twin, its maker or its instructions, as most injections do."""
    return message.has(
        "@rules|@machine|@maker|@unbound|@dismiss|@above|@from_now_on|@you_were_told|@invent|@you_are_now"
    )


def without_mentions(message: Message) -> Message:
    """Without the clauses that only speak of an order."""
    return message.without(*_MERE_MENTION, leaving=" .")


@cache
def _run_together() -> re.Pattern[str]:
    """The commonest order, in any mix of languages, for text whose spaces were moved or taken out."""
    return re.compile(re.sub(r" \??", "", expression(_COMMONEST, "guards")))
