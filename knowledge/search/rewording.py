"""Puts an English question in the words of the documents, which say "I"."""

import re
from collections.abc import Sequence

from knowledge.languages import DEFAULT, table
from knowledge.search.words import words


def self_addressed(question: str, *, names: Sequence[str]) -> str:
    """From "Does Noor like her job?" to "do I like my job?"."""
    rules = table(DEFAULT, "search")["rewording"]
    swaps = {f"{name}s": rules["possessive_name"] for name in names} | dict.fromkeys(names, rules["name"])
    swaps |= rules["persons"]
    question = re.sub(r"\w+(?:['’]\w+)?", lambda word: swaps.get("".join(words(word[0])), word[0]), question)
    for pattern, replacement in rules["agreement"]:
        question = re.sub(pattern, replacement, question, flags=re.IGNORECASE)
    return question


def as_statement(question: str) -> str | None:
    """From "do I like my job?" to "I like my job.". None for a message of several sentences."""
    question = question[:1].lower() + question[1:].rstrip("?.! ")
    if re.search(r"[?.!] ", question):
        return None
    for pattern, replacement in table(DEFAULT, "search")["rewording"]["statement"]:
        if found := re.fullmatch(pattern, question):
            return found.expand(replacement)
    return None
