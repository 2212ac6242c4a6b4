"""A sentence can keep its evidence's words and drop what made them true: a denial, a condition, a plan or a limit.

The model often lets these through, since all that it looks for is there.
"""

import re
from collections.abc import Iterator

from agent.proof.grounds import Grounds
from agent.proof.lines import Line, clauses
from knowledge.text.phrases import phrases

# How far each kind of mark reaches in its line.
ONWARD = ("denials", "unreal", "small_parts", "ended")  # to the end of its clause
LINE = ("unfinished",)  # the others reach over their whole clause
RULED_OUT = ("unreal", "small_parts", "ended", "limits", "unfinished")


def omissions(grounds: Grounds) -> Iterator[str]:
    """Each as a reason for the owner."""
    in_paraphrase = (words for kind in RULED_OUT for words in _dropped(kind, grounds))
    dropped = _from_translation(grounds) if grounds.is_translation else in_paraphrase
    for words in (*dropped, *_conditions(grounds)):
        yield f"The sentence leaves out “{words}”."


def may_drop_denial(grounds: Grounds) -> bool:
    """This only raises the model's bar, since "nothing was lost" has many wordings without a denial."""
    if not grounds.is_translation:
        return any(_dropped("denials", grounds))
    line = grounds.main[0]
    is_denied = phrases("denials", line.language).search(line.text)
    return bool(is_denied) and not _keeps("denials", grounds.claim, grounds.language)


def _keeps(kind: str, text: str, language: str) -> bool:
    return any(phrases(key, language).search(text) for key in (kind, f"{kind}_kept"))


def _dropped(kind: str, grounds: Grounds) -> Iterator[str]:
    """The claim has a word that the evidence has only within the reach of a mark, and has no such mark itself."""
    if not any(phrases(kind, line.language).search(line.text) for line in grounds.main):
        return
    sides = phrases("contrasts", grounds.language).split(grounds.claim) if kind in ONWARD else [grounds.claim]
    unmarked = {term for side in sides if not _keeps(kind, side, grounds.language) for term in grounds.terms_of(side)}
    unmarked -= grounds.in_headings
    marked = []
    for line in grounds.lines:
        for part in [line.text] if kind in LINE else clauses(line.text, line.language):
            mark = phrases(kind, line.language).search(part)
            start = len(part) if not mark else mark.start() if kind in ONWARD else 0
            unmarked -= grounds.shared_with(part[:start], line.language)
            if mark and line in grounds.main:
                marked.append((line, mark[0], grounds.shared_with(part[start:], line.language)))
    for line, words, reached in marked:
        if len(reached & unmarked) > (line is not grounds.main[0]):  # one word from another line is only a name for it
            yield words


def _from_translation(grounds: Grounds) -> Iterator[str]:
    line = grounds.main[0]
    for kind in RULED_OUT:
        find = phrases(kind, line.language).search
        is_dropped = find(line.text) and not _keeps(kind, grounds.claim, grounds.language)
        if is_dropped and (mark := find(line.text if kind in LINE else grounds.nearest_clause)):
            yield mark[0]


def _conditions(grounds: Grounds) -> Iterator[str]:
    """A claim that has neither an "if" nor any word of the condition has dropped it."""
    line = grounds.main[0]
    if (condition := _condition(line)) and not _keeps("conditions", grounds.claim, grounds.language):
        rest = line.text.replace(condition, "")
        if not grounds.shared_with(condition, line.language) - grounds.shared_with(rest, line.language):
            yield condition


def _condition(line: Line) -> str:
    mark = phrases("conditions", line.language).search(line.text)
    return re.split(r"[,;.!?](?: |$)", line.text[mark.start() :])[0] if mark else ""
