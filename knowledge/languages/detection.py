"""Tells English from Dutch, also in a message of one or two words.

A general detector needs more text than that. Here common words decide, and spelling habits break a tie. A word that
both languages use ("is", "in", "was", "we", "had") is in neither list.
"""

import re

_ENGLISH_WORDS = frozenset(
    """a about after all an and another any anything are as at be because been before best between both built but by bye
    can cannot could current currently day dear did didn didnt do does doesn doesnt doing don done dont during each else
    ever evening experience first for from get give go good goodbye got great has have he hello hers hi him his how i if
    ignore into it its just know last leave like live lives long look made make many message more morning most much my
    name need new no not now off old on one only or other our out own please really right said say she should show since
    so some something speak still study such tell than thank thanks that the their them then there these they thing
    think this those time to too tried two up us use used very were what whats when where which while who whom whose why
    will with without work worked works would write year years yes yet you your yours yourself cheers her""".split()
)
_DUTCH_WORDS = frozenset(
    """aan af al alle alles als alsjeblieft alstublieft altijd ander andere baan bedankt ben bent bericht beste bij daar
    daarna daarvoor dag dan dank dankje dankjewel dankuwel dat de deed deze die dit doe doei doen doet dus echt een eens
    eerder eerste en er ervaring ga gaan gaat gebruikt gedaan geef geen geweest gewerkt ging goed goedemiddag
    goedemorgen goedenavond goedendag graag groeten haar hallo heb hebben hebt heeft heel heet het hier hij hoe hoeveel
    hoi hoor hun iemand iets ik ja jaar je jij jou jouw jullie kan kennis klopt komt kost kun kunnen kunt laat laatste
    lang leuk maak maar mag meer met mij mijn moet mooi na naar nee negeer niet niets nog nooit nu om omdat ons onze
    ooit ook op opleiding sinds spreekt staat te tegen tijd toch toen tot tussen u uit uw vaak van veel vertel voor
    vorige vraag vragen vrij waar waarom wanneer waren wat weet wel welk welke werd werk werken werkt werkte wie wij wil
    woont worden wordt zal ze zeg zelf zich zien zij zijn zit zo zoek zonder zou""".split()
)
_ENGLISH_SPELLING = re.compile(r"^(wh|th|sh)|(tions?|ity|ly|ness|ies|ous|ble|ure|ship)$|ght|ea|[^aeiou]y$")
_DUTCH_SPELLING = re.compile(
    r"ij|aa|uu|oe[dfgikmnprt]|ieu|^z[aeiouw]|^ge.{3,}[dt]$|(heid|ties?|ingen|isch|[^aeiour]en)$"
)
_WORD = re.compile(r"[^\W\d_]+")
_ADDRESS = re.compile(r"[@/]")
_SAMPLE_CHARACTERS = 4000


def detect_language(text: str, default: str = "en") -> str:
    """The language of the text, or `default` when it doesn't tell, as with "Kafka?" or "ok"."""
    prose = " ".join(chunk for chunk in text[:_SAMPLE_CHARACTERS].split() if not _ADDRESS.search(chunk))
    dutch_lead = sum(map(_dutch_lead, _WORD.findall(prose.casefold())))
    if dutch_lead == 0:
        return default
    return "nl" if dutch_lead > 0 else "en"


def _dutch_lead(word: str) -> int:
    if word in _DUTCH_WORDS:
        return 3
    if word in _ENGLISH_WORDS:
        return -3
    return bool(_DUTCH_SPELLING.search(word)) - bool(_ENGLISH_SPELLING.search(word))
