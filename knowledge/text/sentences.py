"""Cuts English and Dutch text into sentences.

A cut depends only on the text before it and on the one word after it. So a reply that arrives in pieces is cut in
the same places as the whole, which general splitters (they look ahead for closing quotes) do not promise.
"""

import re
from itertools import pairwise

# Never the last word of a sentence: a name or a number follows.
LEADING_ABBREVIATIONS = frozenset(
    "mr mrs ms dr drs prof ir ing dhr mevr mw mej st mt vs cf e.g i.e approx ca incl excl fig nr vol pp blz tel "
    "bijv bv bijz resp evt zgn vnl gem ong o.a d.w.z m.b.t m.b.v t.o.v i.p.v i.v.m t.a.v t.b.v n.a.v a.d.h.v "
    "o.l.v i.s.m m.n v.a t.w".split()
)
# End a sentence only before a word that usually opens one, as in "Kade B.V. Daarna" but not "Ph.D. Candidate".
ABBREVIATIONS = frozenset(
    "etc enz inc ltd corp co jr sr mln mld jl al no min max dept univ est "
    "jan feb mar mrt apr jun jul aug sep sept oct okt nov dec".split()
)
OPENERS = frozenset(
    "i we she he they it the this that these those there then her his their my our a an in at on after before since "
    "for as but and when later ik wij ze zij hij het de een dit dat die deze er daar daarna daarvoor toen haar zijn "
    "mijn ons onze na sinds maar en bij op voor ook nu".split()
)
LONGEST_WORD = 40

STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)\]*_]*+(?=[^\S\n]++(\S+))|\n")
WORD_BEFORE = re.compile(r"[\w.'’]*$")
DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)+[^\W\d]{1,2}")
FIRST_WORD = re.compile(r"[^\W_]+\.?")


def sentence_ends(text: str) -> list[int]:
    """The offsets just past each sentence that something follows. A line break always ends one."""
    ends = [0]
    for stop in STOP.finditer(text):
        if stop[0] == "\n" or _ends_sentence(text, stop, start=ends[-1]):
            ends.append(stop.end())
    return ends[1:]


def split_sentences(text: str) -> list[str]:
    cuts = [0, *sentence_ends(text), len(text)]
    return [sentence for start, end in pairwise(cuts) if (sentence := text[start:end].strip())]


def _ends_sentence(text: str, stop: re.Match[str], *, start: int) -> bool:
    found = FIRST_WORD.search(stop[1])
    following = found[0] if found else ""
    if stop[0] != ".":
        return not following[:1].islower()
    before = WORD_BEFORE.search(text, max(start, stop.start() - LONGEST_WORD), stop.start())
    word = before[0] if before else ""
    if word.lower() in LEADING_ABBREVIATIONS and not (word.isupper() or word == "ms"):
        return False
    if word.isdigit() and len(word) <= 2 and stop.start() - start <= 4:
        return False  # the number of a list item
    if word.lower() in ABBREVIATIONS or DOTTED.fullmatch(word) or (len(word) == 1 and word.isalpha()):
        return following[:1].isupper() and following.lower() in OPENERS
    return not following[:1].islower() or stop[1].startswith("[")
