"""A sentence is read after the one before it, so its pronouns must point at what the evidence is about."""

import re

from agent.proof.names import missing_names, names_in
from agent.proof.terms import Vocabulary, function_words, terms
from agent.proof.voice import in_first_person
from knowledge.languages.detection import detect_language
from knowledge.text.phrases import phrases

_NAME = r"[A-Z][\w-]+"
FULL_NAME = re.compile(rf"{_NAME}(?: (?:van|von|de|der|den|ter|el))*(?: {_NAME})+")
AFTER_A_RELATION = re.compile(rf"(?: [a-z]+){{1,3}},? ({FULL_NAME.pattern}|{_NAME})")


def with_subject_named(claim: str, previous: str, *, owner: str) -> str:
    """Puts a name for an opening "he" or "she" that a reader would take for someone other than the owner."""
    language = detect_language(claim)
    other = _other_person(previous, language) if owner and owner.split()[0] not in previous else ""
    for subject, possessive in [("she", "her"), ("he", "his")]:
        if other and (pronoun := phrases(subject, language).match(claim)):
            is_explained = any(phrases(key, language).search(previous) for key in (subject, possessive))
            return claim if is_explained else other + claim[pronoun.end() :]
    return claim


def _other_person(sentence: str, language: str) -> str:
    """Of "Her colleague Bram wrote…" or "Bram de Wit wrote…". One bare name is as often a product as a person."""
    if possessive := phrases("her", language).match(sentence) or phrases("his", language).match(sentence):
        found = AFTER_A_RELATION.match(sentence, possessive.end())
        return found[1] if found else ""
    found = FULL_NAME.match(sentence)
    return found[0] if found and found[0].split()[0].lower() not in function_words(language) else ""


def is_about_another(stored: str, previous: str, passage: str, *, owner: str) -> bool:
    """Where the owner says "I", "he" or "she" is somebody else. The reader must have been told who."""
    if not (owner and phrases("one_person", detect_language(passage)).match(stored) and in_first_person(passage)):
        return False
    return not previous or (previous not in passage and with_subject_named(stored, previous, owner=owner) == stored)


def points_elsewhere(claim: str, previous: str, evidence: str, *, owner: str) -> bool:
    """Its "there" or "it" points at something in the previous sentence that the evidence is not about."""
    language = detect_language(claim)
    at_place = phrases("points_at_place", language).search(claim)
    if not (previous and (at_place or phrases("points_at_thing", language).match(claim))):
        return False
    language, own_name = detect_language(previous, default=language), Vocabulary(owner)
    names = [name for name in names_in(previous, language) if name.lower() not in own_name]
    if at_place and names and set(missing_names(previous, evidence, language)).issuperset(names):
        return True
    known = Vocabulary(evidence)
    subjects = [term for term in terms(previous, language) if term not in own_name]
    comparable = names or language == detect_language(evidence, default=language)
    return bool(comparable and subjects) and not any(term in known for term in subjects)
