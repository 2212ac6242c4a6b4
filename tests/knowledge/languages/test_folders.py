"""What a language's folder lacks, measured against the English one. A translator runs this file."""

import re
import tomllib

import pytest

from agent.guards.spelling import fold
from knowledge.languages import CODES, DEFAULT, FOLDER, table
from knowledge.languages.grammar import locale, stems
from knowledge.languages.phrases import each_of

SUBJECTS = sorted(path.stem for path in (FOLDER / DEFAULT).glob("*.toml"))
PHRASE_SUBJECTS = ["guards", "sensitive", "small_talk"]
# Tables whose keys are words of the language.
OWN_KEYS = {"language.scales", "language.amounts"}
# Names of products, the same in every language, and what only the English models use.
ENGLISH_ONLY = {"matching.kinds", "matching.products", "search.rewording"}
PLURAL_FORMS = {"zero", "one", "two", "few", "many", "other"}
PLACEHOLDER = re.compile(r"\{([a-z_]+)\}")


def faults(english, translated, place):
    if type(english) is not type(translated):
        yield f"{place} is not of the same type as in English"
    elif isinstance(english, str):
        for name in set(PLACEHOLDER.findall(translated)) - set(PLACEHOLDER.findall(english)):
            yield f"{place} has {{{name}}}, which English has not"
    elif isinstance(english, dict) and "other" in english and english.keys() <= PLURAL_FORMS:
        if "other" not in translated:
            yield f"{place}.other is missing"
    elif isinstance(english, dict) and place not in OWN_KEYS:
        for key in english:
            if key in translated:
                yield from faults(english[key], translated[key], f"{place}.{key}")
            elif f"{place}.{key}" not in ENGLISH_ONLY:
                yield f"{place}.{key} is missing"


@pytest.mark.parametrize("subject", SUBJECTS)
@pytest.mark.parametrize("language", CODES[1:])
def test_a_folder_has_what_english_has(language, subject):
    path = FOLDER / language / f"{subject}.toml"
    assert path.is_file(), f"{language}/{path.name} is missing"
    found = list(faults(table(DEFAULT, subject), tomllib.loads(path.read_text(encoding="utf-8")), subject))
    assert not found, "\n".join(found)


def test_each_kind_of_fault_is_named():
    english = {"a": "Hi {owner}", "b": {"c": ""}, "d": [], "e": {"one": "", "other": ""}}
    assert list(faults(english, {"a": "Hej {ägare} {name}", "b": {}, "d": "", "e": {"few": ""}}, "x")) == [
        "x.a has {name}, which English has not",
        "x.b.c is missing",
        "x.d is not of the same type as in English",
        "x.e.other is missing",
    ]


@pytest.mark.parametrize("subject", PHRASE_SUBJECTS)
@pytest.mark.parametrize("language", CODES)
def test_phrases_are_well_formed_and_have_no_capitals_or_accents(language, subject):
    for key, written in table(language, subject).items():
        assert fold(written) == written, f"{subject}.{key}"
        assert not re.compile("|".join(each_of(subject, key, [language])) or "-").fullmatch(""), f"{subject}.{key}"


@pytest.mark.parametrize("language", CODES)
def test_the_libraries_know_the_language(language):
    assert len(language) == 2 and locale(language).language == language
    assert stems(["a"], language)
