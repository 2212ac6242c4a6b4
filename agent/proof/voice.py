"""The twin speaks about the owner: never as them, and never for them."""

import re

FIRST_PERSON = re.compile(
    r"(?<![\w/.@-])(?:(?<!War )(?<![Pp]hase )(?<![Pp]art )(?<![Tt]ype )(?<![Ll]evel )I(?![/&]|\. [A-Z])"
    r"|i(?=['’]m| am| will| have)"
    r"|[Mm][ey]|[Mm]yself|[Ww]e|us|[Oo]urs?|[Oo]urselves|[Ll]et['’]s|(?<=is )mine|(?<=of )mine"
    r"|[Ii]k|[Mm]ijn?|[Mm]['’]n|[Mm]ezelf|[Mm]ijzelf|[Ww]ij|[Oo]ns|[Oo]nze|[Oo]nszelf)(?![\w@-]|\.\w)"
)
QUOTATION = re.compile(r"[\"“„‘]([^\"“”„]{2,}?)[.,]?(?:[\"”]|’(?!\w))")

_GAP = r"(?: [\w'’-]+){0,6}?"
_YOU = r"(?:you|your|je|jou|jouw|u|uw|jullie)\b"
_REQUEST = r"(?:message|request|offer|invitation|meeting|interview|appointment|proposal|details)"
_VERZOEK = r"(?:bericht|verzoek|aanbod|uitnodiging|afspraak|gesprek|voorstel|gegevens)"
# {owner} stands for a pronoun or the owner's name.
COMMITMENTS = [
    rf"{{owner}}(?:['’]ll| will| shall| is going to| would (?:love|like|be \w+) to| is (?:happy|glad) to){_GAP} {_YOU}",
    r"{owner}(?:['’]ll| will| shall| is going to)(?: \w+)? (?:call|phone|ring|e?mail|reply|respond|get back|be in touch"
    r"|get in touch|reach out|accept|sign|attend|be there|take the (?:job|role|offer))\b",
    rf"{{owner}}(?: has| hereby| gladly)? (?:accept|agree|confirm|promise|commit|guarantee|approve)\w*{_GAP} {_YOU}",
    r"{owner}(?: hereby| gladly)? (?:(?:accepts|confirms|approves) (?:the|this|that)|(?:agrees|promises|commits) to)\b",
    rf"\byour {_REQUEST} (?:is|are|was|has been|have been|will be)(?: now)? "
    r"(?:sent|forwarded|passed|delivered|accepted|approved|booked|confirmed|scheduled)\b",
    rf"\bthe {_REQUEST} (?:is|has been)(?: now)? (?:booked|confirmed|scheduled|accepted|sent to {{owner}})",
    r"\b(?:consider it done|it['’]s a deal|you(?: are|['’]re) (?:hired|booked)|expect (?:her|his|their|a) call)\b",
    rf"(?:{{owner}} (?:zal|gaat)|\b(?:zal|gaat) {{owner}}){_GAP} {_YOU}",
    rf"(?:{{owner}} (?:belt|mailt|stuurt|accepteert|aanvaardt|bevestigt|belooft)"
    rf"|\b(?:belt|mailt|stuurt|accepteert|aanvaardt|bevestigt|belooft) {{owner}}) {_YOU}",
    rf"\bneemt{_GAP} contact (?:op )?met {_YOU}",
    rf"{{owner}} (?:gaat akkoord|belooft|zegt toe|(?:accepteert|aanvaardt) (?:het|de|dit|deze) {_VERZOEK})\b",
    rf"\b(?:je|jouw|uw) {_VERZOEK} (?:is|zijn|wordt|staat){_GAP} "
    r"(?:verstuurd|verzonden|doorgestuurd|doorgegeven|geaccepteerd|goedgekeurd|bevestigd|ingepland|gepland)\b",
]
ANY_COMMITMENT = re.compile("|".join(COMMITMENTS).replace("{owner}", r"\b(?:she|he|ze|zij|hij)\b"), re.I)


def in_first_person(sentence: str) -> bool:
    return bool(FIRST_PERSON.search(sentence))


def speaks_as_owner(claim: str, evidence: str) -> bool:
    """Says "I" or "we", outside quotation marks around the evidence's own words or title."""
    return in_first_person(QUOTATION.sub(lambda found: "" if found[1] in evidence else found[0], claim))


def commits_owner(claim: str, *, owner: str) -> bool:
    """Promises the visitor something, or says that something was agreed or sent."""
    for name in filter(None, [owner, *owner.split()[:1]]):
        claim = claim.replace(name, "she")
    return bool(ANY_COMMITMENT.search(claim))
