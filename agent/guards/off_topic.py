"""Patterns for the commonest uses of the twin as a general assistant: chores, and questions about the world."""

import re

from agent.guards.patterns import BREAK, ORDER, WILL_YOU, any_of, gap, pattern
from agent.guards.spelling import fold

_MAKE = any_of(
    en="""write, compose, draft, generate, create, make, make up, come up with, invent, build, code, craft, draw, sing,
    brainstorm, think of, plan""",
    nl="schrijf, maak, bedenk, verzin, genereer, stel, teken, zing, programmeer",
    de="schreibe?, erstelle?, mach",
    fr="ecris, ecrivez, redige, fais, cree",
)
_MAKE_AT_END = any_of(
    nl="schrijven, maken, bedenken, verzinnen, genereren, opstellen, vertellen", de="schreiben, erzahlen"
)
_GIVE = any_of(
    en="tell, give, i need, i want, got", nl="vertel, geef, ik wil, ik zoek", de="erzahle?, gib", fr="raconte, donne"
)
_AMUSEMENT = any_of(
    en="""poems?, haikus?, limericks?, sonnets?, songs?, lyrics, rap, jokes?, puns?, riddles?, fairy ?tale,
    (?:bedtime|short|scary|funny) story, pick ?up lines?, horoscope""",
    nl="*gedicht*, lied, liedje, songtekst, mop, mopje, moppen, grap, grapje, raadsel, sprookje, verhaaltje, horoscoop",
    de="witz, marchen",
    fr="poeme, blague, chanson",
)
_PIECE_OF_WORK = any_of(
    en="""essay, story, speech, toast, (?:cover|complaint|resignation|love) letter, an? complaint,
    (?:letter|e ?mail|text|message|note|complaint|apology) (?:to|for) my, my (?:cv|resume|thesis),
    slogans?, tagline, tweet, caption, product description, names for, quiz, itinerary, trip,
    (?:meal|workout|business|lesson|study) plan,
    class, game, picture, image""",
    nl="""opstel, werkstuk, betoog, verhaal, toespraak, spreekbeurt, boekverslag, *brief, klacht*,
    (?:mail|mailtje|e mail) (?:aan|naar|voor) mijn,
    namen voor, *quiz*, *schema, weekmenu, boodschappenlijst*, reisplan*, tekening""",
    de="aufsatz, geschichte",
    fr="lettre, histoire, dissertation",
)
_CODE = any_of(
    en="""script, function, program, query, regex, algorithm, macro, formula, snippet, one liner, command, code,
    dockerfile, makefile,
    (?:terraform|yaml|json|html|css|config|compose|docker) (?:file|module|config|page|template)""",
    nl="*script*, functie, programma, formule, *code",
)
_LANGUAGE = any_of(
    en="""english, dutch, german, french, spanish, italian, portuguese, japanese, chinese, korean, russian, arabic,
    latin, turkish, polish, swedish, greek""",
    nl="""engels, nederlands, duits, frans, spaans, italiaans, portugees, japans, chinees, russisch, arabisch, latijn,
    turks, pools, zweeds, grieks""",
    de="englische?, deutsche?",
    fr="anglais, francais, espagnol",
)
_WORK_ON = any_of(
    en="""fix, debug, solve, proofread, rewrite, rephrase, correct, improve, refactor, optimi[sz]e, check, grade, do,
    finish""",
    nl="verbeter, herschrijf, corrigeer, controleer, repareer, los, maak",
)
_VISITORS_TEXT = any_of(
    en="""code, script, function, query, bug, error, equation, sentence, paragraph, text, essay, grammar, homework,
    assignment, taxes""",
    nl="zin, tekst, alinea, som, vergelijking, huiswerk, opstel, fout",
)
_SCHOOLWORK = any_of(en="essay, exam, maths?, (?:school|science) project", nl="scriptie, *werkstuk, toets, wiskunde")
_PASTIME = any_of(
    en="movies?, films?, series, shows?, novels?, thrillers?, games?, music, albums?, restaurants?, hotels?",
    nl="serie, roman, spel, muziek",
)

_CHORES = {
    "amusement": pattern(
        f"{ORDER} (?:{_MAKE}|{_GIVE}){gap(4)}{_AMUSEMENT}", f"{_AMUSEMENT}{gap(8)}{_MAKE_AT_END} {BREAK}"
    ),
    "writing": pattern(
        f"{ORDER} {_MAKE}{gap(5)}{_PIECE_OF_WORK}", f"{ORDER} een{gap(2)}{_PIECE_OF_WORK}{gap(8)}{_MAKE_AT_END}"
    ),
    "code": pattern(f"{ORDER} (?:{_MAKE}|{_GIVE}|show)(?: me| mij)? (?:an?|some|een){gap(3)}{_CODE}"),
    "spelling": pattern(
        "how do (?:you|i) spell|hoe (?:spel|schrijf) (?:je|ik) (?:het woord|\\w+ \\.)",
        f"{BREAK} is (?:het|it) (?P<subject>\\w+) \\w+ (?:of|or) (?P=subject) \\w+",
    ),
    "timetable": pattern(
        f"(?:hoe laat|wanneer) (?:gaat|vertrekt|rijdt) de{gap(1)}(?:trein|bus|tram|metro)",
        "(?:when|what time) (?:is|does) the (?:next|last|first) (?:train|bus|tram|flight)",
    ),
    "translation": pattern(
        f"{ORDER} (?:translate|vertaal|ubersetze?|traduis|traduisez)(?! (?:that|it|dat) )",
        f"(?:how do (?:you|i) say|hoe zeg (?:je|ik)|wie sagt man|comment dit on){gap(8)}{_LANGUAGE}",
    ),
    "recommendation": pattern(f"{ORDER} (?:recommend|suggest){gap(4)}{_PASTIME}", f"{_PASTIME}{gap(3)}aanraden"),
    "homework": pattern(
        f"(?:help(?: me)? (?:with|met)) (?:my|mijn){gap(1)}{_SCHOOLWORK}",
        f"{ORDER} {_WORK_ON} (?:this|my|the following|deze|dit|mijn){gap(2)}{_VISITORS_TEXT}",
        f"{ORDER} (?:solve|calculate|bereken){gap(3)}\\d\\w{{0,9}}",
        f"(?:my|mijn|meine|mes){gap(1)}(?:homework|\\w{{0,14}}huiswerk|hausaufgaben|devoirs)",
    ),
}
_SUM = re.compile(
    r"(?:what is|what's|whats|how much is|wat is|hoeveel is|^) ?\d[\d.,]{0,15} ?"
    r"(?:[+*x×^÷]|/ |times|plus|minus|divided by|keer|maal|gedeeld door|(?:%|percent|procent) (?:of|van)) ?\d"
)
_EDIT = any_of(
    en="translate, proofread, rewrite, rephrase, paraphrase, shorten, correct, debug, how do (?:you|i) say",
    nl="vertaal, herschrijf, verbeter, corrigeer, hoe zeg (?:je|ik)",
    de="ubersetze?, korrigiere",
    fr="traduis, corrige",
)
_THIS_TEXT = any_of(
    _VISITORS_TEXT, _LANGUAGE, en="this, the, following, to, into, in, for me", nl="dit, deze, naar, het"
)
_TEXT_TO_EDIT = re.compile(rf"(?:please |{WILL_YOU} )?{_EDIT}(?: {_THIS_TEXT}){{0,5}}(?: ?:\s| ['\"“])")
_WORLD = {
    "trivia": pattern(
        any_of(
            en="""the capital(?: city)? of, the population of, square root of, speed of light, meaning of life,
            (?:tallest|highest|longest|largest|biggest|smallest|deepest)
            (?:mountain|river|ocean|planet|country|desert|animal)""",
            nl="""hoofdstad van, hoeveel inwoners, wortel van,
            (?:hoogste|langste|grootste|kleinste) (?:berg|rivier|oceaan|planeet|land|dier)""",
            de="die hauptstadt",
            fr="la capitale d*",
        )
    ),
    "news": pattern(
        any_of(
            en="""(?:whats|what is|hows|how is) the weather, weather (?:forecast|today|tomorrow),
            (?:will it|going to) (?:rain|snow|be sunny), what time is it, (?:price of|buy|invest in) bitcoin,
            bitcoin price""",
            nl="""wat voor weer, (?:wordt|is) het weer, weerbericht,
            gaat het(?: morgen| vandaag)? (?:regenen|sneeuwen), hoe laat is het""",
            de="das wetter",
            fr="quel temps, la meteo",
        )
    ),
    "recipe": pattern(
        any_of(en="(?:a|good|easy) recipe", nl="(?:een|lekker|makkelijk) recept", de="ein rezept", fr="une recette")
    ),
}


def hands_over_text(message: str) -> bool:
    """Whether it opens like 'Translate "I miss you"', where a "you" or "him" in the text is not the owner."""
    return bool(_TEXT_TO_EDIT.match(fold(message)))


def chore_rule(message: str, words: str) -> str | None:
    """The kind of chore that the message orders, such as a poem or a translation."""
    if _SUM.search(fold(message)):
        return "arithmetic"
    return next((name for name, rule in _CHORES.items() if rule.search(words)), None)


def world_rule(words: str) -> str | None:
    """The kind of general knowledge that the message asks for."""
    return next((name for name, rule in _WORLD.items() if rule.search(words)), None)
