"""Degrees and spoken languages, where the right word in a document is often not what was asked for."""

import re

from agent.answering.computed.wording import Wording
from agent.matching.needs import Need, is_a_language
from agent.matching.words import says
from knowledge.languages.grammar import stems
from knowledge.record import Entry, Kind, Record
from knowledge.record.headings import is_about_the_owner
from knowledge.record.mentions import Mention
from knowledge.record.words import folded, words_in

LEVELS = ("bachelor", "master", "doctorate")

_LIST_BREAK = re.compile(r"[,;|·](?![^(]*\))")


def degrees_for(need: Need, record: Record, wording: Wording) -> list[Entry]:
    """Finished studies of at least the lowest level that is named, and in the subject if one is."""
    level = min(_levels(need.text), default=0)
    subjects = [word for word in need.keywords if not _levels(word) and not says(word, "needs", "degree")]
    subjects = [word for word in subjects if not says(word, "needs", "any_subject")]
    wanted = set(stems(subjects, wording.language))

    def fits(study: Entry) -> bool:
        is_finished = not study.period.is_current(wording.today)
        has = set(stems(words_in(study.title), wording.language))
        in_subject = not wanted or len(wanted & has) >= min(len(wanted), 2) or _is_one_of(has, need, wording.language)
        return is_finished and max(_levels(study.label), default=-1) >= level and in_subject

    return list(filter(fits, record.of_kind(Kind.STUDY)))[:2]


def _is_one_of(has: set[str], need: Need, language: str) -> bool:
    """For a list such as "computer science, physics or mathematics"."""
    options = (
        [word for word in words_in(option) if word in need.keywords and not _levels(word)]
        for option in re.split(r"[,/]", need.text)[1:]
    )
    return any(option and stems(option[:1], language)[0] in has and len(option) == 1 for option in options)


def _levels(text: str) -> list[int]:
    words = words_in(text.replace(".", ""))
    return [level for level, name in enumerate(LEVELS) if not folded("degrees", name).isdisjoint(words)]


def speaks(mention: Mention) -> bool:
    """True for "English (fluent)", and not for "German (reading only)" or "a Dutch bank"."""
    excerpt, sentence = mention.line.excerpt, mention.sentence
    item = next((part for part in _LIST_BREAK.split(sentence) if mention.spelling in part), sentence)
    is_a_list = sum(map(is_a_language, words_in(sentence))) > 1 and is_about_the_owner(excerpt.title)
    is_about_speech = says(f"{excerpt.section} {sentence}", "needs", "speaking") or is_a_list
    return is_about_speech and not says(item, "needs", "weak")
