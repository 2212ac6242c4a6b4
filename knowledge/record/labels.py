"""Tells a title from an organisation, in what is left of a heading or a line once its dates are out."""

import re
from functools import cache

from knowledge.record.dates import Dated, periods_in
from knowledge.record.words import any_of, folded, listed, words_in

LABEL_WORDS = 14  # more than a job's or a work's name has in one field
NAME_CHARS = 200  # more than a work's title and venue have together
COMPOUND_LETTERS = 6  # a role this long also counts at the end of a word, as in "Softwareentwickler"
DEGREES = ("bachelor", "master", "doctorate")  # the lowest first

LINK = re.compile(r"https?://(?:[^\s<>\"()]|\([^\s()]*\))*(?:\([^\s()]*\)|[^\s<>\".,;:()\]])")
_QUOTED_AROUND_A_QUOTE = re.compile(r"(?<!\w)“([^“”]*“[^“”]*?[”\"][^“”]*)”")
_QUOTED = re.compile(r"(?<!\w)(?:[\"“„]([^\"“”„]{4,})[\"”“]|«\s*([^»]{4,}?)\s*»|‘(.{4,}?)’(?!\w))")
_STRONG_BREAK = re.compile(r"\s+[|·•—–-]+\s+|\s*[|·•—]\s*")
_BREAK = re.compile(rf"{_STRONG_BREAK.pattern}|[,;:]\s+(?![^(]*\))")
_AUTHORS_FIRST = re.compile(r"(?P<authors>.+?)\(\d{4}[a-z]?\)[.,:]?\s+(?P<rest>\w.+)")
_EDGES = " \t,;:|·•—–-/"
_OPENS = re.compile(r"(?:^|[,;:|·•—–(\[.\"”-])\s*$")
_CLOSES = re.compile(r"^\s*(?:$|[,;:|·•—–()\[\].-])")
_BULLET = re.compile(r"^(?:[-*•]|\d{1,3}[.)]|\[\d{1,3}\])\s+")


def dating(line: str) -> Dated | None:
    """The period that a line is labelled with. A year inside a sentence, as in "led the 2024 audit", is none."""
    line = _BULLET.sub("", line)
    apart = [dated for dated in periods_in(line) if _stands_apart(dated)]
    ranges = [dated for dated in apart if dated.period.is_range]
    if len({dated.period for dated in ranges}) > 1:
        return None
    return max(ranges or apart, key=lambda dated: len(str(dated.period)), default=None)


def _stands_apart(dated: Dated) -> bool:
    opens, closes = _OPENS.search(dated.before), _CLOSES.match(dated.after)
    if opens and closes:
        return True
    if not dated.before:
        return dated.after.lstrip()[:1].isupper() or bool(_QUOTED.match(dated.after.lstrip()))
    # Without a mark before it, a date follows a name: "Acme 2019–2022" or "PyCon 2021", but not "moved in 2015".
    return bool(closes) and not dated.before.split()[-1].islower()


def without_dates(line: str) -> str:
    dated = dating(line)
    if not dated:
        return _BULLET.sub("", line).strip(_EDGES)
    if quoted_title(dated.before) and dated.after.startswith("."):  # authors or an abstract follow
        return dated.before.rstrip(_EDGES)
    before, after = dated.before.rstrip(_EDGES), dated.after.lstrip(_EDGES + ".")
    if before.endswith(("(", "[")) and after.startswith((")", "]")):
        before, after = before[:-1].rstrip(_EDGES), after[1:].lstrip(_EDGES + ".")
    joint = "" if after.startswith((")", "]")) or before.endswith(("(", "[")) else " · "
    return joint.join(filter(None, [before, after])).strip(_EDGES)


def is_label(text: str) -> bool:
    """A name or a row of names, and no sentence."""
    first = _BREAK.split(text)[0].split()
    word = "".join(first[:1])
    is_an_acronym = len(word) > 1 and word.isalpha() and word.isupper()  # "IT" and "MA" open no sentence
    return len(first) <= LABEL_WORDS and (is_an_acronym or word.casefold() not in listed("labels", "first_person"))


def is_name(text: str) -> bool:
    """A line that can be a title or an organisation on its own."""
    words = text.split()
    is_sentence = text.endswith((".", "!", ":")) and words[-1].islower()
    return 0 < len(words) <= LABEL_WORDS and is_label(text) and not is_sentence and not LINK.search(text)


def is_organisation(text: str) -> bool:
    """A line of names, as "Dept. of Tides, Kustwerk" is and "Built tide forecasts in Python" is not."""
    words = [word for word in text.partition(" · ")[0].split() if len(word) > 3]
    is_in_capitals = bool(words) and not any(word[0].islower() for word in words)
    return is_in_capitals and is_name(text.partition(" · ")[0]) and ": " not in text.partition(" · ")[0]


def has_word(text: str, key: str) -> bool:
    """Whether a text holds one of the words for a `role`, a `degree` or a `school`."""
    known = folded("labels", key)
    words = [word.rstrip("12") for word in words_in(text.replace(".", ""))]  # "MSc2" is its second year
    return not known.isdisjoint(words) or any(word.endswith(_compounding(key)) for word in words)


def degrees_in(text: str) -> list[str]:
    words = words_in(text.replace(".", ""))
    return [degree for degree in DEGREES if not folded("degrees", degree).isdisjoint(words)]


@cache
def _compounding(key: str) -> tuple[str, ...]:
    return tuple(word for word in folded("labels", key) if len(word) >= COMPOUND_LETTERS)


@cache
def _at() -> re.Pattern[str]:
    at, idiom = (any_of(listed("labels", key)) for key in ("at", "no_place"))
    return re.compile(rf"\s+(?!(?i:{idiom})\b(?! [A-Z])){at}\s+|\s*@\s*")


def _around_at(field: str) -> tuple[str, str]:
    """Lower-case words after "at" name an employer only after a role, and not in "Built things at great speed"."""
    title, organisation, *_ = [*_at().split(field, maxsplit=1), ""]
    is_prose = re.match(r"[a-z]+\s[a-z]", organisation) and not has_word(title.rpartition(" ")[2], "role")
    return (field, "") if is_prose else (title, organisation)


def has_at(text: str) -> bool:
    """Such as "Erasmus semester at Linköping", and not "Thesis: Fog at Sea"."""
    return ": " not in text and bool(_around_at(text)[1])


def says_now(text: str) -> bool:
    """Whether "Current" or the like stands where a line's dates would."""
    return any(" ".join(words_in(field)) in folded("dates", "now") for field in re.split(r"[:|·()]| [—–-] ", text))


def fields_of(parts: list[str]) -> list[str]:
    """The fields of some lines, each once, without a duration such as "2 years 3 months"."""
    fields = (field.strip(_EDGES) for part in parts for field in _BREAK.split(LINK.sub("", part)))
    return list(dict.fromkeys(field for field in fields if not _is_aside(field)))


def _is_aside(field: str) -> bool:
    return folded("labels", "aside").issuperset(word for word in words_in(field) if not word.isdigit())


def position(parts: list[str]) -> tuple[str, str]:
    """The title and organisation of a job or a study. Where they cannot be told apart, all is title."""
    fields = fields_of(parts)
    if not fields:
        return "", ""
    for at, field in enumerate(fields[:2]):
        title, organisation = _around_at(field)
        if organisation and title and not has_word(title, "school"):
            # As in "Manager, Payments at Acme".
            lead = [each for each in fields[:at] if _is_a_title(each) and each not in title]
            return ", ".join([*lead, title]), _bare(organisation)
    degree, _, rest = fields[0].partition(" ")
    if has_word(degree, "degree") and has_word(rest, "school") and rest[0].isupper() and not _around_at(rest)[1]:
        fields = [degree, rest, *fields[1:]]
    school = _school_in(fields)
    titles = [field for field in fields[:3] if _is_a_title(field)]
    # "Core Faculty, Tides PhD" names a programme, where "NYU, BSc Tides" names a degree.
    titles = [each for each in titles if each != school and (school or each == fields[0] or _opens_as_title(each))]
    others = [field for field in fields[:3] if field not in titles]
    if school and titles:
        own = [field for field in fields[: fields.index(school)] if not has_word(field, "school")]
        own = [field for field in own if field in titles or not has_word(field, "department")]
        if len((title := ", ".join(own or titles)).split()) == 1 and has_word(title, "degree"):
            # What follows the school may be the subject or the town, so it is kept as it is written.
            school = next(piece[piece.index(school) :] for piece in _pieces(parts) if school in piece)
        return title, _bare(school.partition(f", {title}")[0])
    if len(titles) == 1 and others:
        # "Engineer, Payments, Acme" and "Engineer, Acme, Utrecht" look alike, so both fields are kept.
        group = next(piece for piece in _pieces(parts) if others[0] in piece)
        named = [field for field in others if field in group and is_name(field) and not field[0].islower()]
        return titles[0], _bare(", ".join(named or others[:1]))
    return ", ".join(fields[:3]), ""


def _school_in(fields: list[str]) -> str:
    """The university, which may follow its department or a long subject, and precede a town such as College Park."""
    schools = [field for field in fields[:4][::-1] if has_word(field, "school")]
    reach = 6 if has_word(fields[0], "degree") else 4
    universities = [field for field in fields[:reach][::-1] if has_word(field, "university")]
    return next(iter(universities or schools), "")


def _pieces(parts: list[str]) -> list[str]:
    return [piece for part in parts for piece in _STRONG_BREAK.split(LINK.sub("", part))]


def _opens_as_title(field: str) -> bool:
    return has_word(field, "role") or has_word(field.partition(" ")[0], "degree")


def _is_a_title(field: str) -> bool:
    return has_word(field, "role") or has_word(field, "degree")


def _bare(organisation: str) -> str:
    return re.sub(r"\s*\([^)]*\)?$|(?<=[a-z]{4})\.(?: .*)?$", "", organisation) or organisation


def quoted_title(text: str) -> re.Match[str] | None:
    return _QUOTED_AROUND_A_QUOTE.search(text) or _QUOTED.search(text)


def opens_with_title(text: str) -> bool:
    return bool((quoted := quoted_title(text)) and not quoted.start())


def cited(line: str) -> tuple[str, str] | None:
    """The title and venue in "Berg, A. (2020). Fog at sea. Tidal Letters, 2"."""
    found = _AUTHORS_FIRST.match(_BULLET.sub("", LINK.sub("", line)))
    if not found or quoted_title(line) or not _is_authors(found["authors"]):
        return None
    title, venue, *_ = [*re.split(r"(?<=\w\w)\.\s+|(?<=[?!])\s+(?=[A-Z])", found["rest"]), ""]
    return title.strip(_EDGES + "."), re.split(r",|\s[\d(\[]", venue)[0].strip(_EDGES + ".")


def _is_authors(text: str) -> bool:
    is_in_capitals = not any(word[0].islower() for word in text.split() if len(word) > 3)
    return is_in_capitals and bool(re.search(r"\b[A-Z]\.|\bet al\b|,.*\.\s*$", text))


def work(parts: list[str]) -> tuple[str, str]:
    """The title of a talk, a paper or the like, and where it appeared. A comma may be part of a title."""
    name = LINK.sub("", parts[0] if parts else "").strip(_EDGES)
    first, *others = (piece.strip(_EDGES) for piece in name.split(" · "))
    if len(name) > NAME_CHARS and others and (quoted_title(first) or is_name(first)) and not _is_authors(first):
        name, others = first, []  # its description follows
    if not (quoted := quoted_title(name)):
        return ", ".join(filter(None, [first, *others])).rstrip("."), ""
    venue = " " + re.split(r"(?<=\w{3})\.\s|\s·\s", name[quoted.end() :].lstrip(_EDGES + "."))[0]
    venue = re.sub(r",? (?:vol|no|pp?)\b.*", "", venue)
    at = _at().match(venue) or re.match(r" (?:[Ii]n:|in)\s", venue)
    return next(filter(None, quoted.groups())).rstrip(",."), venue[at.end() if at else 0 :].strip(_EDGES + ".")
