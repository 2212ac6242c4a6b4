"""The words of a sentence that carry its facts, and whether the evidence has them."""

from itertools import pairwise

from knowledge.search.words import stems, words

FUNCTION_WORDS = frozenset(
    """a about above according additionally after again all also although am among an and another any are as at based
    be because been before being between both but by can could did do does doing done during each either finally first
    for from further furthermore given had has have having he her here hers herself him himself his how however i if in
    include includes including instead into is it its itself just like may me meanwhile mention mentioned mentions might
    moreover must my myself next of off on once one onto or other our out over overall own passage passages per provided
    s said says she should since so some source sources stated states such t text than that the their them then there
    therefore these they this those though through thus to too under until up upon us very via was we well were what
    when where whereas which while who whom whose why will with within would yes yet you your
    aan al als ben bent bij daar daarbij daarna daarnaast daarom dan dat de deed deze die dit doe doen doet door dus een
    en er geweest haar had hadden heb hebben heeft hem het hij hoe hoewel hun ik in is ja je kan kon kunnen maar me met
    mij mijn na naar nog of om omdat ons onze ook op over per sinds te terwijl toen tot u uit van vanaf via volgens voor
    waar waarbij waarin waarmee waarop waarvan want waren was wat we wel werd werden wie wij word worden wordt zal ze
    zelf zich zij zijn zo zoals zou""".split()
)
SHARED_START = 6  # letters; joins "partitioning" to "partitions", and "architecture" to "architectuur"


def word_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(stems(word)[0] for word in words(text)))


def terms(text: str) -> list[str]:
    return list(dict.fromkeys(word for word in words(text) if word not in FUNCTION_WORDS))


class Vocabulary:
    """The words of a text, in any inflection. Unless `exact`, two long words with the same start count as one."""

    def __init__(self, text: str, *, exact: bool = False) -> None:
        self._start = None if exact else SHARED_START
        self._known = {form for word in set(words(text)) for form in self._forms(word)}

    def __contains__(self, word: str) -> bool:
        return not self._known.isdisjoint(self._forms(word))

    def _forms(self, word: str) -> tuple[str, ...]:
        return (word, word[: self._start], *stems(word)) if word.isalpha() else (word,)
