"""Finds the names and links in a sentence that its evidence lacks."""

import re

from agent.proof.dates import MONTHS, WEEKDAY
from agent.proof.terms import FUNCTION_WORDS, Vocabulary
from knowledge.search.words import words

LINK = re.compile(
    r"(?<![\w.+-])(?:(?:https?://|www\.)[^\s<>\"]+|[\w.+-]+@[\w-]+(?:\.[\w-]+)+"
    r"|(?:[\w-]+\.)+(?:com|org|net|nl|be|de|eu|uk|io|dev|ai|app|info|me|co|edu|gov)\b(?:/[^\s<>\"]*)?)"
)
WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")
CAPITALISED_RUN = re.compile(r"\b[A-Z]\w*(?:[ &-]+(?:(?:of|and|for|the|van|de|en|voor) )*[A-Z]\w*)+")
OPENING = re.compile(r"(?:^|[.!?:] |[\"“‘(]|\s')\W*$")
# Names that change with the language, or between a country and what comes from it.
SAME_NAMES = [
    set(group.split("/"))
    for group in """dutch/netherlands/holland/nederland/nederlands/nederlandse/nl english/engels/engelse/engelstalig
    england/engeland german/germany/duits/duitse/duitsland french/france/frans/franse/frankrijk
    belgian/belgium/belgie/belgisch/belgische flemish/flanders/vlaams/vlaamse/vlaanderen frisian/fries/friese
    spanish/spain/spaans/spaanse/spanje italian/italy/italiaans/italiaanse/italie polish/poland/pools/poolse/polen
    portuguese/portugal/portugees/portugese swedish/sweden/zweeds/zweedse/zweden danish/denmark/deens/deense/denemarken
    norwegian/norway/noors/noorse/noorwegen swiss/switzerland/zwitsers/zwitserse/zwitserland austria/oostenrijk
    turkish/turkey/turks/turkse/turkije greek/greece/grieks/griekse/griekenland irish/ireland/iers/ierse/ierland
    russian/russia/russisch/rusland chinese/china/chinees japanese/japan/japans/japanse arabic/arabisch
    moroccan/morocco/marokkaans/marokkaanse/marokko british/britain/uk/brits/britse/vk scotland/schotland
    american/america/us/usa/amerika/amerikaans/amerikaanse/vs european/europe/europa/europees/europese/eu
    african/africa/afrika asian/asia/azie hague/haag brussels/brussel antwerp/antwerpen ghent/gent london/londen
    paris/parijs berlin/berlijn cologne/keulen vienna/wenen lisbon/lissabon gdpr/avg phd/doctorate/doctoral/promotie
    msc/master/masters bsc/bachelor/bachelors cv/curriculum/resume christmas/kerst/kerstmis""".split()
]


def missing_link(claim: str, evidence: str) -> str | None:
    known = {_bare(link) for link in LINK.findall(evidence)}
    known |= {link.partition("/")[0] for link in known}
    return next((link for link in LINK.findall(claim) if _bare(link) not in known), None)


def missing_names(claim: str, evidence: str) -> list[str]:
    """A name is a word with a capital that the start of a sentence does not explain."""
    known = Vocabulary(evidence, exact=True)
    initials = " ".join("".join(filter(str.isupper, run)) for run in CAPITALISED_RUN.findall(evidence))
    return [
        found[0]
        for found in WORD.finditer(claim)
        if _is_name(found[0], opens=bool(OPENING.search(claim[: found.start()][-8:])))
        and not any(spelling in known for spelling in _spellings(found[0]))
        and not (found[0].isupper() and found[0] in initials)
        and not _is_explained(found)
    ]


def names_in(sentence: str) -> list[str]:
    return missing_names(sentence, "")


def _is_explained(found: re.Match[str]) -> bool:
    """As in "machine learning (ML)", which adds no name of its own."""
    before, abbreviation = found.string[: found.start()], found[0].removesuffix("s").lower()
    return before.endswith("(") and "".join(word[0] for word in words(before)).endswith(abbreviation)


def _is_name(word: str, *, opens: bool) -> bool:
    if len(word) < 2 or word[0].isdigit() or word.lower() in MONTHS or WEEKDAY.match(word):
        return False
    return not word[1:].islower() and any(map(str.isupper, word)) if opens else _has_capital(word)


def _has_capital(word: str) -> bool:
    return word != word.lower() and word.lower() not in FUNCTION_WORDS


def _spellings(name: str) -> set[str]:
    plain = "".join(words(name))
    return {plain, plain.removesuffix("s")}.union(*(group for group in SAME_NAMES if plain in group))


def _bare(link: str) -> str:
    return re.sub(r"^(https?://)?(www\.)?", "", link).rstrip("/.,;:!?)'”’").lower()
