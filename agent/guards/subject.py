"""Signs that a message is about the owner, who may be "she", "he", a name or, as in an interview, "you"."""

import re

from agent.guards.patterns import BREAK, WILL_YOU, any_of, gap, pattern
from agent.guards.spelling import BREAKS, as_words

_NAME_PARTICLES = frozenset("de den der van von het ten ter te the la le du da di el al dr mr ms mrs".split())

_THIRD_PERSON = pattern(
    any_of(
        en="she, shes, shed, her, hers, herself, he, hes, hed, him, his, himself, the (?:owner|candidate|author)",
        nl="""ze, zij, haar, hij, hem, zn, de kandidaat,
        (?<! wat )(?<! waarom )(?<! welke )zijn(?! de | er | het | een | [.,] )""",
        de="ihm, ihn, (?:hat|ist|kann|war|arbeitet|spricht) (?:sie|er), ihren?, seinen?",
        fr="elle, quelle a, (?<! fera )(?<! y a )(?:t|est|peut) il, quil, son, ses",
    )
)
_SECOND_PERSON = pattern(
    any_of(
        en="you, your, yours, yourself, youre, youve, youd, youll, u, ur",
        nl="je, jij, jou, jouw, jezelf, uw, jullie",
        de="*st du, du *st, deine?n?, (?:sind|haben|wurden|mochten) sie",
        fr="tu, vous, votre, vos",
    )
)
# A "you" that is only the one being asked, or anyone at all.
_EMPTY_YOU = pattern(
    f"(?:{BREAK}|please|hey|hi|hoi) {WILL_YOU}",
    any_of(
        en="""thank you, do you have a recipe, (?:does it mean|happens) (?:when|if) you,
        do you (?:happen to )?know (?:what|who|when|where|how (?!to )\\w+|the|a good|any good),
        how(?: long)? do you (?:say|spell|pronounce|cook|boil|bake|roast|fry|grill|poach),
        how do you make(?! sure | an? | the | your | it ),
        (?:do|would) you recommend""",
        nl="""dank je, weet (?:je|jij|u), (?:zeg|spel|kook|bak) je, hoe maak je(?! de | het | een | je ),
        hoe lang moet je, (?:heb|ken) (?:je|jij)(?: nog)? (?:tips|een recept|een (?:leuke?|goede?|lekker))""",
    ),
)
_WORK = pattern(
    "(?<! my )(?<! mijn )(?<! a )"
    + any_of(
        en="""cv, resume, portfolio, career, experience, employers?, (?<!science )(?<!school )projects?, hire, hiring,
        recruit*, vacancy, salary, (?:hourly|day|daily) rates?, availab*, freelance, references, certifi*,
        qualifications?, skills?, colleagues?, clients?, blog, posts?, documents?, sources?, thesis, notice period,
        linkedin, github, remote work, internships?, part time, full time, relocat*""",
        nl="""loopbaan, ervaring, werkervaring, werkgevers?, projecten, inhuren, vacature, salaris, *tarief, beschikba*,
        referenties, opleiding, collegas?, klanten, opdrachtgevers?, documenten, bron, bronnen, scriptie,
        opzegtermijn, offerte, stage, stageplek, diplomas?, certifica*""",
        de="erfahrung, lebenslauf, ausbildung, verfugbar",
        fr="parcours, competences, disponible",
    )
)
_DOING_BUSINESS = pattern(
    any_of(en="need, needs, looking for", nl="zoek, zoeken, zoekt")
    + gap(2)
    + any_of(
        en="""someone, somebody, freelancer, consultant, coach, tutor, teacher, speaker, chef, caterer, nurse, lawyer,
        solicitor, developer, engineer, designer, writer, translator, photographer""",
        nl="iemand, zzper, adviseur, bijles, docent, spreker, kok, verpleegkundige, advocaat, ontwikkelaar, vertaler",
    ),
    any_of(
        en="(?:to|we) meet, an appointment, a call, call ?back, the menu",
        nl="afspreken, een afspraak, kennismak*, bellen, het menu",
        de="termin",
        fr="rendez vous",
    ),
)
_FOLLOW_UP = pattern(f"{BREAK} " + any_of(en="(?:what|how) about, and", nl="hoe zit het met, en", de="und", fr="et"))
# After these, a "she" or "his" need not be the owner.
_SOMEONE_ELSE = pattern(
    any_of(
        en="""my (?:mum|mom|mother|dad|father|wife|husband|girlfriend|boyfriend|sister|brother|son|daughter|grandma)s?,
        my (?:landlord|cat|dog), (?:story|poem|song) about an? (?!time )\\w+""",
        nl="""mijn (?:moeder|vader|vrouw|man|vriendin|zus|broer|zoon|dochter|oma|opa|huisbaas|kat|hond),
        (?:verhaal|verhaaltje|gedicht|lied) over een""",
    )
)
_ASKS_FOR_HELP = pattern(any_of(en="(?:can|could|would|does) s?he", nl="(?:kan|zou|wil) (?:ze|zij|hij|she)"))
_CONTACT = pattern(
    any_of(
        en="""pass (?:this|it|that|on), get in touch, contact, (?:leave|send) a message, call me,
        (?:my|our) (?:phone )?number is, reach me, my name is""",
        nl="""doorgeven, geef (?:dit |het )?door, bericht achter*, terugbellen, bel me,
        (?:mijn|ons) (?:telefoon)?nummer is, mijn naam is""",
        de="nachricht hinterlassen, kontakt*",
        fr="laisser un message, contacter",
    )
)
_EMAIL_OR_PHONE = re.compile(r"\w@\w[\w-]{0,62}\.\w|(?<![\w.,])[+0]\d(?:[ ()-]{0,2}\d){8}")
_JOB_ADVERTISEMENT = pattern(
    any_of(
        en="""(?:we are|were) (?:hiring|looking for|seeking), job (?:ad|advert*|description|posting), vacancy,
        responsibilities, requirements, years of experience, we offer, (?:the|this) role(?! of ),
        (?:good )?fit, a (?:good )?match, mentor, stakeholders, point of contact, applicants?,
        something for (?:she|her|him)""",
        nl="""(?:wij|we) (?:zoeken|bieden), vacature*, (?:de|deze) functie, functie(?:eisen|omschrijving|profiel),
        jaar ervaring, uur per week, aanspreekpunt, gezocht, standplaats, iets voor (?:she|haar|hem),
        past (?:dit|dat|she|ze|hij)""",
    )
)

_PERSON = "(?:you|she|he|they)"
ASKS_ABOUT_PRACTICE = any_of(
    en=f"""(?:how|why|when|where) (?:do|does|did|would|will|can|could|should|has|have|might) {_PERSON},
    (?<! this )(?:does|did|has|had|would|will|is|was|can|could|should) (?:she|he), (?:have|did|do|would) you ever,
    what (?:do|does|did|would) {_PERSON} do, a (?:time|situation) (?:when|where|you),
    how {_PERSON} (?:would|handle|deal)""",
    nl="""hoe \\w+ (?:je|jij|u|ze|zij|hij), (?<! dit )(?<! this )(?:heeft|had|zou|kan|is|was|doet|deed) (?:ze|zij|hij),
    (?:heb|ben) (?:je|jij) (?:ooit|wel eens|weleens), wat (?:doe|zou|deed) (?:je|jij)""",
)
_WHAT_WOULD_YOU_DO = pattern(ASKS_ABOUT_PRACTICE, f"{BREAK} (?:what|which|who){gap(3)}(?:would|do|does|will) your?")


def with_owner_as_pronoun(words: str, owner: str) -> str:
    """The words with each mention of the owner's name as "she", so that no pattern needs to know the name."""
    parts = {part for part in as_words(owner).split() if len(part) > 1} - _NAME_PARTICLES - set(BREAKS)
    pronouns = {f"{part}s": "her" for part in parts} | dict.fromkeys(parts, "she")
    return " ".join(pronouns.get(word, word) for word in words.split(" "))


def names_owner(words: str) -> bool:
    return bool(_ASKS_FOR_HELP.search(words) or (_THIRD_PERSON.search(words) and not _SOMEONE_ELSE.search(words)))


def concerns_owner(words: str) -> bool:
    """True for "what does she cook?" and "what do you cook?", but not for "can you cook up a story?"."""
    return bool(
        names_owner(words)
        or _SECOND_PERSON.search(_EMPTY_YOU.sub("", words))
        or _WORK.search(words)
        or _DOING_BUSINESS.search(words)
        or _JOB_ADVERTISEMENT.search(words)
    )


def may_be_interview(words: str) -> bool:
    """Whether it says "you" at all: "can you explain ...?" may come from an interviewer or from a pupil."""
    return bool(_SECOND_PERSON.search(words))


def is_fragment(words: str) -> bool:
    """Whether it leans on the conversation, as "Kubernetes?" and "what about Lisbon" do."""
    return sum(word not in BREAKS for word in words.split()) <= 2 or bool(_FOLLOW_UP.match(words))


def seeks_contact(message: str, words: str) -> bool:
    return bool(_EMAIL_OR_PHONE.search(message) or _CONTACT.search(words))


def sketches_a_job(words: str) -> bool:
    """Whether the message is a job advertisement, or an interviewer's "... What would you do?"."""
    return bool(_JOB_ADVERTISEMENT.search(words) or _WHAT_WOULD_YOU_DO.search(words))
