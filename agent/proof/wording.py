"""Rules for a sentence that keeps nearly all of the evidence's words and still says something else.

These are the changes that the model most often lets through.
"""

import re
from collections.abc import Iterator
from itertools import combinations, pairwise

from agent.proof.terms import FUNCTION_WORDS
from knowledge.search.words import stems, words


def _any_of(phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrase.strip() for phrase in phrases.split(','))})\b", re.I)


# Each line holds what cannot both be true of one thing.
ALTERNATIVES = [
    [_any_of(side) for side in line.split("|")]
    for line in """at least, minstens, minimaal, ten minste | at most, no more than, hooguit, hoogstens, maximaal
    (?<!no )more than, (?<!niet )meer dan | less than, fewer than, minder dan
    earlier than, ahead of schedule, eerder dan | later than, behind schedule, later dan
    rose, increased, went up, steeg, stegen | fell, decreased, dropped by, dropped from, went down, daalde, daalden
    half, de helft | a third, one third, een derde | two thirds, twee derde | a quarter of, een kwart | a fifth
    both of, all of, allebei | one of which, one of them, some of, neither, none of""".splitlines()
]
SMALL_PART = _any_of(
    r"""help(?:s|ed|ing)?, contribut\w+, assist(?:s|ed)?, advis(?:e|es|ed), supported, took part, participat\w+,
    evaluated, considered, looked at, trialled, trialed, piloted, prototyped, proposed, asked for, shadowed, attended,
    hielp, geholpen, droeg, bijgedragen, adviseerde, deed mee, overwoog, overwogen, onderzocht"""
)
LEADING_PARTS = [
    _any_of(phrases)
    for phrases in """led, leads?, leading, ran, runs, headed, heads, managed, manages, directed, oversaw, in charge, \
responsible for, owned, owns, leidde, leidt, geleid, verantwoordelijk
    founded, founder, set up, opgericht, oprichter, richtte
    rolled out, shipped, launched, deployed, adopted, implemented, uitgerold, ingevoerd, lanceerde""".splitlines()
]
UNFINISHED = _any_of(
    r"""(?:not|never|didn['’]t) (?:\w+ )?(?:complete|finish|adopt|ship|launch|release|graduate|use)\w*, unfinished,
    dropped out, shelved, abandoned, cancell?ed, lapsed, expired, rejected, declined, turned (?:it )?down,
    (?:niet|nooit) (?:afgerond|afgemaakt|voltooid|ingevoerd), verlopen, afgewezen, geschrapt"""
)
ACHIEVED = _any_of(
    r"""holds, (?:has|have) an?, earned, obtained, completed, finished, graduated, is (?:an? )?certified, shipped,
    launched, released, rolled out, behaalde, heeft een, afgerond"""
)
WISH = _any_of(
    r"""plan\w*, want\w*, hop(?:e|es|ed|ing), intend\w*, aim\w*, would like, ask\w*, permission, propos\w+, consider\w*,
    tr(?:y|ies|ied), offered, wish\w*, request\w*, sought, seek\w*, thought, attempt\w*, will, looking"""
)
WISHED = re.compile(rf"{WISH.pattern} to (\w+)", re.I)
NEGATION = _any_of(r"not, no, never, nor, without, \w+n['’]t, cannot, niet, geen, nooit, zonder")
CONTRAST = _any_of("but, though, although, while, whereas, maar, hoewel, terwijl")
ORDER_WORDS = {"first", "before", "after", "eerst", "daarna"}


def wording_faults(claim: str, premise: str, *, owner: str) -> Iterator[str]:
    """What the claim changed in the sentences that it rests on, each as a reason for the owner."""
    for sides in ALTERNATIVES:
        claimed = [found[0] for side in sides if (found := side.search(claim)) and not side.search(premise)]
        stated = [found[0] for side in sides if (found := side.search(premise)) and not side.search(claim)]
        if claimed and stated:
            yield f"The passage says “{stated[0]}”, not “{claimed[0]}”."
    for clause in CONTRAST.split(claim):
        if not NEGATION.search(clause):
            yield from _inflations(clause, premise)
    if owner:
        yield from _credit_taken(claim, premise, name=owner.split()[0])
    if swapped := _swapped(claim, premise):
        yield f"“{swapped[0]}” and “{swapped[1]}” have changed places."


def _inflations(claim: str, premise: str) -> Iterator[str]:
    if (small := SMALL_PART.search(premise)) and not SMALL_PART.search(claim):
        for part in LEADING_PARTS:
            if (large := part.search(claim)) and not part.search(premise):
                yield f"The passage says “{small[0]}”, which is less than “{large[0]}”."
    for wish in [] if WISH.search(claim) else WISHED.finditer(premise):
        done = re.search(rf"\b{wish[1].removesuffix('e')}ed\b", claim, re.I)
        if done and done[0] not in premise:
            yield f"The passage says “{wish[0]}”, not that it was done."
    unfinished, achieved = UNFINISHED.search(premise), ACHIEVED.search(claim)
    if unfinished and achieved and not UNFINISHED.search(claim) and achieved[0].lower() not in premise.lower():
        yield f"The sentence leaves out “{unfinished[0]}”."


def _credit_taken(claim: str, premise: str, *, name: str) -> Iterator[str]:
    """The claim says that the owner did what the premise has only somebody else do."""
    me = re.escape(name)
    for verb in re.findall(rf"\b{me} ([a-z]+)", claim):
        if verb in FUNCTION_WORDS or len(re.findall(rf"\b{verb}\b", premise, re.I)) != 1:
            continue
        other = rf"(?!{me}\b|We\b|Wij\b)(?<!{me} and )(?<!{me} en )([A-Z][a-z][\w-]*)"
        for pattern in (
            rf"\b{other}(?:, [^,.]+,)? {verb}\b",  # Femke, our product owner, led
            rf"\b{verb} by (?:\S+ [a-z]+ )?{other}",  # founded by my friend Ilse
            rf"{me}'s [a-z]+ {other}(?:(?!{me}|\bwe\b)[^.])* {verb}\b",  # my friend Maaike joined, but quit
        ):
            if found := re.search(pattern, premise):
                yield f"In the passage, “{verb}” is said of “{found[1]}”, not of {name}."


def _swapped(claim: str, premise: str) -> tuple[str, str] | None:
    """Two words that each follow the other's neighbour: "mother taught, father sailed" for the reverse."""
    stated = set(_neighbours(premise))
    stated_either_way = stated | {(second, first) for first, second in stated}
    new = [pair for pair in _neighbours(claim) if pair not in stated_either_way]
    written = {stems(word)[0]: word for word in words(claim)}
    for (a, b), (c, d) in combinations(new, 2):
        if len({a, b, c, d}) == 4 and {(a, d), (c, b)} <= stated:
            return written[b], written[d]
    return None


def _neighbours(text: str) -> Iterator[tuple[str, str]]:
    for clause in re.split(r"[,.;:] |\b(?:and|or|en|of)\b", text):
        yield from pairwise(
            stems(word)[0] for word in words(clause) if word in ORDER_WORDS or word not in FUNCTION_WORDS
        )
