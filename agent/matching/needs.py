"""What one requirement asks for: named things, a subject, a degree, a spoken language or a number of years."""

import re
from dataclasses import dataclass
from functools import cache

from agent.matching.words import families, pattern, plain, says
from knowledge.languages import CODES, table
from knowledge.languages.grammar import locale
from knowledge.record.words import spelled_words, words_in
from knowledge.search.words import listed

Name = tuple[str, ...]  # folded words

# Those that advertisements ask for. Babel knows hundreds more, some called "Ga" or "Lisu".
SPOKEN = "en nl de fr es it pt pl ru uk tr ar he zh ja ko hi sv da no fi cs hu ro el ca fy vi id th".split()

_TECHNICAL = re.compile(r"\w[A-Z]|[A-Za-z]\d|\d[A-Z]|[+#]|^\.")


@dataclass(frozen=True, kw_only=True)
class Need:
    text: str
    names: dict[Name, str]  # what must be named as it is, with its spelling
    maybe_names: list[Name]  # capitals that may only open a sentence, or mark a German noun
    products: list[Name]  # that are of a kind which the requirement asks for
    subject: str  # without words such as "a proven track record of"
    keywords: list[str]
    spoken: dict[str, str]  # the codes of languages, with their spelling
    is_open: bool  # the names are examples, or one of them will do
    gives_examples: bool
    wants_years: bool
    wants_degree: bool


def read_need(text: str, language: str) -> Need:
    words = spelled_words(text)
    folded = " ".join(word for word, _ in words)
    # "Vloeiend Nederlands" asks for a language, and "Dutch case law" does not.
    generic = {at for found in pattern("needs", "generic", language).finditer(folded) for at in _places(found)}
    capitals_tell = not table(language, "search")["capital_nouns"] and not _is_title_case(text)
    if capitals_tell:  # "Visual Basic"
        generic -= {at for at in generic if words[at][1][0].istitle() and not _opens_a_sentence(words[at][1])}
    stop_words = listed(language, "stop_words")
    content = [at for at, (word, _) in enumerate(words) if at not in generic and not word.isdigit()]
    content = [at for at in content if words[at][0] not in stop_words or _is_a_letter_name(words[at][1])]
    tongues = {at: code for at, (word, _) in enumerate(words) if (code := _spoken(word, language))}
    asks_for_speech = says(text, "needs", "speaking", language) or set(content) <= set(tongues)
    content = [at for at in content if not (asks_for_speech and at in tongues)]

    names, maybe_names = {}, []
    for run in _runs([at for at in content if not words[at][1][0].islower() and at not in tongues], words):
        run = run[1:] if len(run) > 1 and says(words[run[0]][0], "needs", "vendor") else run
        name, spelling = tuple(words[at][0] for at in run), text[words[run[0]][1].start() : words[run[-1]][1].end()]
        if _TECHNICAL.search(spelling) or (capitals_tell and not _opens_a_sentence(words[run[0]][1])):
            names[name] = spelling
        else:
            maybe_names.append(name)
        if len(run) > 1 and _opens_a_sentence(words[run[0]][1]):
            maybe_names.append(name[1:])
    before, bracket, _ = text.partition("(")
    are_bracketed = bool(bracket and names) and not any(spelling in before for spelling in names.values())
    gives_examples = are_bracketed or says(text, "needs", "examples", language)
    kinds = [products for kind, products in families().items() if kind.search(folded)]
    return Need(
        text=text,
        names={name: spelling for name, spelling in names.items() if not _is_a_kind(name)},
        maybe_names=maybe_names,
        products=[tuple(words_in(product)) for products in kinds for product in products],
        subject=text[words[content[0]][1].start() : words[content[-1]][1].end()] if content else "",
        keywords=[words[at][0] for at in content],
        spoken={code: words[at][1][0] for at, code in tongues.items() if asks_for_speech},
        is_open=gives_examples or says(text, "needs", "either", language),
        gives_examples=gives_examples,
        wants_years=says(text, "needs", "years", language),
        wants_degree=says(text, "needs", "degree", language),
    )


def _places(found: re.Match[str]) -> range:
    first = found.string[: found.start()].count(" ")
    return range(first, first + found[0].count(" ") + 1)


def _runs(places: list[int], words: list[tuple[str, re.Match[str]]]) -> list[list[int]]:
    """Capitalised words that belong together: "SQL Server" and "Node.js", but not "Python, Go" or "Python/Go"."""
    runs: list[list[int]] = []
    for at in places:
        found = words[at][1]
        gap = found.string[words[at - 1][1].end() : found.start()] if at else None
        is_short = at and min(len(words[at - 1][0]), len(words[at][0])) == 1
        if runs and runs[-1][-1] == at - 1 and (gap in (" ", "-") or (gap == "/" and is_short)):
            runs[-1].append(at)
        else:
            runs.append([at])
    return runs


def _is_a_letter_name(found: re.Match[str]) -> bool:
    """Such as "R" or "IT", which are stop words in lower case."""
    return found[0].isupper() and found[0] != "I" and not _opens_a_sentence(found) and not found.string.isupper()


def _opens_a_sentence(found: re.Match[str]) -> bool:
    before = found.string[: found.start()].rstrip(' ¿¡"“(')
    return not before or (before.endswith((".", ":", "!")) and not before.endswith(("e.g.", "i.e.")))


def _is_title_case(text: str) -> bool:
    return "," not in text and not any(word.islower() and len(word) > 3 for word in text.split())


def _is_a_kind(name: Name) -> bool:
    return any(kind.fullmatch(" ".join(name)) for kind in families())


def _spoken(word: str, language: str) -> str:
    endings = ["", *words_in(table(language, "matching")["needs"]["language_endings"])]
    return next((code for ending in endings if (code := _codes(language).get(word.removesuffix(ending)))), "")


@cache
def _codes(language: str) -> dict[str, str]:
    return {plain(locale(language).languages[code]): code for code in SPOKEN}


def is_a_language(word: str) -> bool:
    return any(word in _codes(language) for language in CODES)


def names_of_language(code: str) -> list[Name]:
    return list(dict.fromkeys(tuple(words_in(locale(language).languages[code])) for language in CODES))
