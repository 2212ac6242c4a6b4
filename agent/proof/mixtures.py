"""A sentence can keep its evidence's words and join them wrongly: another's deed, another fact's number."""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from agent.proof.grounds import Grounds
from agent.proof.lines import clauses
from agent.proof.numbers import Number, find_numbers, find_rates
from agent.proof.terms import Vocabulary, function_words
from knowledge.languages import table
from knowledge.search.words import stem, words
from knowledge.text.phrases import phrases
from knowledge.text.tense import OWNER, with_name_replaced, with_owner_marked

NAME = r"(?-i:[A-Z][a-z][\w-]*)"


def mixtures(grounds: Grounds) -> Iterator[str]:
    """Each as a reason for the owner."""
    yield from _opposites(grounds)
    yield from _whole_for_part(grounds)
    if grounds.is_translation:
        yield from _credit_taken_in_translation(grounds)
    else:
        yield from _credit_taken(grounds)
        yield from _misplaced_numbers(grounds)
        yield from _swapped(grounds)


def _opposites(grounds: Grounds) -> Iterator[str]:
    line = grounds.main[0]
    stated = " ".join(line.text for line in grounds.main)
    tables = (table(language, "proof")["opposites"] for language in (grounds.language, line.language))
    pairs = [(_sides(ours, grounds.claim), _sides(theirs, stated)) for ours, theirs in zip(*tables, strict=True)]
    for ours, theirs in [*pairs, (find_rates(grounds.claim, grounds.language), find_rates(stated, line.language))]:
        if ours and theirs and ours.keys().isdisjoint(theirs):
            yield f"The passage says “{min(theirs.values())}”, not “{min(ours.values())}”."


def _sides(sides: list[str], text: str) -> dict[int, str]:
    return {at: found[0] for at, side in enumerate(sides) if (found := re.search(rf"\b(?:{side})\b", text, re.I))}


def _whole_for_part(grounds: Grounds) -> Iterator[str]:
    """Of "64 of our 340 models", the claim has only the 340."""
    line = grounds.main[0]
    claimed = {number.value for number in find_numbers(grounds.claim, grounds.language)}
    for part, whole in pairwise(find_numbers(line.text, line.language)):
        is_share = phrases("out_of", line.language).fullmatch(line.text[part.end : whole.start].strip())
        if is_share and whole.value in claimed and part.value not in claimed and not whole.is_year:
            yield f"The passage says “{line.text[part.start : whole.end]}”, not “{whole.text}”."


def _credit_taken(grounds: Grounds) -> Iterator[str]:
    """The claim has the owner do what the evidence has only somebody else do."""
    language = grounds.language
    claim = with_owner_marked(grounds.claim, language, owner=grounds.owner)
    joined = phrases("and_words", language).pattern
    stated = with_name_replaced("\n".join(line.text for line in grounds.lines), OWNER, owner=grounds.owner)
    for verb in re.findall(rf"(?:{OWNER}|{joined}) ([^\W\d]+)", claim[claim.find(OWNER) :] if grounds.owner else ""):
        if verb in function_words(language) or len(re.findall(rf"\b{verb}\b", stated, re.IGNORECASE)) != 1:
            continue
        other = _doer(verb, stated, language)
        if other and words(other)[-1] not in Vocabulary(grounds.claim, language):
            yield f"In the passage, “{verb}” is said of “{other}”, not of the owner."


def _credit_taken_in_translation(grounds: Grounds) -> Iterator[str]:
    """The claim is about the owner, and its clause is about a person whom it does not name."""
    line = grounds.main[0]
    person = _person(line.language)
    if not (grounds.owner and person.search(line.text)) or phrases("past_verbs", line.language).match(line.text):
        return
    claim = with_owner_marked(grounds.claim, grounds.language, owner=grounds.owner)
    clause = with_name_replaced(grounds.nearest_clause, OWNER, owner=grounds.owner)
    found = person.search(clause)
    if found and claim.startswith(f"{OWNER} ") and found[1] not in claim and not _has_owner(clause, line.language):
        yield f"In the passage, this is said of “{found[1]}”, not of the owner."


def _person(language: str) -> re.Pattern[str]:
    """The first name in "my colleague Olga", or in "Olga Petrenko drew" at the start of a clause."""
    return re.compile(rf"(?:(?i:{phrases('possessives', language).pattern}) \w+ |^(?={NAME} {NAME} [a-z]))({NAME})")


def _has_owner(text: str, language: str) -> bool:
    return OWNER in text or bool(phrases("speakers", language).search(text))


def _doer(verb: str, text: str, language: str) -> str:
    """Of "Femke, our product owner, led", "my mother taught" or "founded by my friend Ilse"."""
    own = rf"(?:{phrases('possessives', language).pattern})"
    for pattern in (
        rf"\b({NAME}|{own} \w+)(?:, [^,.\n]+,|,(?= who))?(?: who)? {verb}\b",
        rf"{own} \w+ ({NAME}) [^.\n]*{phrases('clause_words', language).pattern} {verb}\b",
        rf"\b{verb} {phrases('done_by', language).pattern} (?:{own} \w+ )?({NAME})",
    ):
        if found := re.search(pattern, text, re.IGNORECASE):
            is_passive = found.start(1) > found.start() + len(verb) and found[0].startswith(verb)
            clause = "" if is_passive else re.split(r"[,;.\n]", text[: found.end(1)])[-1]
            is_joint = _has_owner(clause + text[found.end(1) : found.end()], language)
            return "" if is_joint or found[1].lower() in function_words(language) else found[1]
    return ""


def _misplaced_numbers(grounds: Grounds) -> Iterator[str]:
    """The claim has all of one clause but its number, and takes a number from a clause that it has only in part."""
    claimed = [number for number in find_numbers(grounds.claim, grounds.language) if number.certain]
    said = Vocabulary(grounds.claim, grounds.language)
    whole: list[tuple[str, list[Number]]] = []
    placed = set()
    for line in grounds.lines if claimed else []:
        for clause in clauses(line.text, line.language, at_commas=False):
            numbers = [number for number in find_numbers(clause, line.language) if number.certain]
            rest = [term for term in grounds.terms_of(_without(numbers, clause)) if not _is_unit(term, clause, numbers)]
            if numbers and all(term in said for term in rest):
                placed |= {number.value for number in numbers}
                whole += [(clause, numbers)] if len(rest) > 1 else []
    values = {number.value for number in claimed}
    for clause, numbers in whole:
        for number in claimed if values.isdisjoint(each.value for each in numbers) else []:
            if number.value not in placed and any(each.is_year == number.is_year for each in numbers):
                yield f"The passage says “{clause.rstrip('.')}”, and has “{number.text}” for something else."


def _without(numbers: list[Number], text: str) -> str:
    for number in reversed(numbers):
        text = text[: number.start] + text[number.end :]
    return text


def _is_unit(term: str, clause: str, numbers: list[Number]) -> bool:
    return any(number.seconds and words(clause[number.end :])[:1] == [term] for number in numbers)


def _swapped(grounds: Grounds) -> Iterator[str]:
    """Two words that each follow the other's neighbour: "mother taught, father sailed" for the reverse."""
    stated = {pair for line in grounds.main for pair in _neighbours(line.text, grounds)}
    new = [pair for pair in _neighbours(grounds.claim, grounds) if stated.isdisjoint({pair, pair[::-1]})]
    written = {stem(term, grounds.language): term for term in grounds.terms}
    for (a, b), (c, d) in combinations(new, 2):
        if len({a, b, c, d}) == 4 and {(a, d), (c, b)} <= stated:
            yield f"“{written.get(b, b)}” and “{written.get(d, d)}” have changed places."


def _neighbours(text: str, grounds: Grounds) -> Iterator[tuple[str, str]]:
    for clause in clauses(text, grounds.language):
        yield from pairwise(stem(term, grounds.language) for term in grounds.terms_of(clause))
