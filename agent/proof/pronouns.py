"""A sentence is read after the one before it, so its pronouns must point at what the evidence is about."""

import re

from agent.proof.names import missing_names, names_in
from agent.proof.terms import Vocabulary, terms
from agent.proof.voice import in_first_person
from knowledge.languages.detection import detect_language

PERSON = re.compile(r"^(?:She|He|Zij|Ze|Hij)\b")
HE_OR_SHE = re.compile(r"(?:She|He|Hij)\b")  # "zij" and "ze" are as often plural
FEMININE = re.compile(r"\b(?:she|her|zij|ze|haar)\b", re.I)
MASCULINE = re.compile(r"\b(?:he|his|him|hij|hem)\b|^Zijn\b", re.I)
_NAME = r"[A-Z][\w-]+"
_FULL_NAME = rf"{_NAME}(?: (?:van|de|der|den|ter|el))*(?: {_NAME})+"
# "Her colleague Bram wrote…" or "Bram de Wit wrote…". One bare name is as often a product as a person.
OTHER_PERSON = re.compile(
    rf"(?:Her|His|Haar|Zijn)(?: [a-z]+){{1,3}},? ({_FULL_NAME}|{_NAME})"
    rf"|(?!(?:At|In|For|The|Bij|Voor|De|Het) )({_FULL_NAME})"
)
PLACE = re.compile(r"^(?:There(?! (?:is|are|was|were|ha\w+)\b)|Daar)\b|\b(?:there|daar)\W*$|\b(?:while|worked) there\b")
THING = re.compile(r"(?:It|Its|This|That|These|Those|Dit|Dat|Die|Deze)\b")


def with_subject_named(claim: str, previous: str, *, owner: str) -> str:
    """Puts a name for an opening "he" or "she" that a reader would take for someone other than the owner."""
    pronoun, other = PERSON.match(claim), OTHER_PERSON.match(previous)
    if not (pronoun and other and owner) or owner.split()[0] in previous:
        return claim
    same_gender = FEMININE if FEMININE.match(pronoun[0]) else MASCULINE
    return claim if same_gender.search(previous) else (other[1] or other[2]) + claim[pronoun.end() :]


def is_about_another(stored: str, previous: str, passage: str, *, owner: str) -> bool:
    """Where the owner says "I", "he" or "she" is somebody else. The reader must have been told who."""
    is_introduced = previous and (previous in passage or with_subject_named(stored, previous, owner=owner) != stored)
    return bool(owner and HE_OR_SHE.match(stored) and in_first_person(passage) and not is_introduced)


def points_elsewhere(claim: str, previous: str, evidence: str, *, owner: str) -> bool:
    """Its "there" or "it" points at something in the previous sentence that the evidence is not about."""
    if not (previous and (PLACE.search(claim) or THING.match(claim))):
        return False
    own_name = Vocabulary(owner)
    names = [name for name in names_in(previous) if name.lower() not in own_name]
    if names and set(missing_names(previous, evidence)).issuperset(names) and PLACE.search(claim):
        return True
    known = Vocabulary(evidence)
    subjects = [term for term in terms(previous) if term not in own_name]
    comparable = names or detect_language(previous) == detect_language(evidence)
    return bool(comparable and subjects) and not any(term in known for term in subjects)
