"""One job, study, talk or paper as Markdown: a heading, a line of dates, and the rest."""

import re
from collections.abc import Iterator
from typing import Any

from knowledge.importing.readers.dates import iso_date
from knowledge.importing.readers.structured import vocabulary as names
from knowledge.importing.readers.structured.values import Fields, as_list, one_line

Words = dict[str, Any]  # a language's formats.toml

FLAGS = {"true", "false"}
TIME_OF_DAY = re.compile(r"(?<=\d{4}-\d\d-\d\d)[T ]\d.*")


def entry_blocks(entry: Any, kind: str, words: Words) -> Iterator[str]:
    if not isinstance(entry, Fields):
        yield entry if isinstance(entry, str) and "\n" in entry else f"- {one_line(entry)}"
        return
    if "positions" in entry or "roles" in entry:  # several jobs at one employer
        key = "positions" if "positions" in entry else "roles"
        if all(isinstance(job, Fields) for job in as_list(entry[key])):
            employer = entry.get("company", "")
            employer = employer.take(["name"]) if isinstance(employer, Fields) else ""
            employer = employer or entry.take([*names.ORGANISATION, *names.TITLE])
            for job in as_list(entry[key]):
                job.setdefault("company", employer)
                yield from entry_blocks(job, kind, words)
            return
    is_link = not kind and entry.has(names.LINKS) and entry.keys() <= {*names.LINKS, *names.TITLE}
    if is_link or kind in names.ONE_LINE_KINDS or entry.keys() in [{"name", "value"}, {"label", "details"}]:
        yield f"- {_short(entry)}"
        return
    heading, period = _heading(entry, kind, words), _period(entry, kind, words)
    if not heading:  # such as a year with its awards
        points = [point for key in [*names.POINTS, *names.PROSE] for point in as_list(entry.pop(key, []))]
        yield from (f"- {_joined(one_line(point), period)}" for point in points)
        yield from details(entry, words)
    elif kind in {"publications", "talks", "certificates", "awards"}:
        yield _cited(entry, heading, period, words)
    else:
        # Headings are never quoted, so the line of dates repeats what they are the dates of.
        rest = list(details(entry, words))
        yield from [f"### {heading}", _joined(heading, period) if period or not rest else "", *rest]


def details(entry: Fields, words: Words) -> Iterator[str]:
    """The descriptions as paragraphs, and every other field as a list item."""
    points = []
    for key in [*names.PROSE, *names.POINTS]:
        value = entry.pop(key, [])
        if isinstance(value, list):
            points += [_short(point) for point in value]
        elif value not in [*FLAGS]:
            yield value if isinstance(value, str) else _short(value)
    yield from (f"- {point}" for point in [*points, *_labelled(entry, words)] if point)


def _labelled(entry: Fields, words: Words) -> Iterator[str]:
    for key, value in sorted(entry.items()):
        if (text := one_line(value)) not in FLAGS:
            label = words["labels"].get("url" if key in names.LINKS else key) or entry.labels[key]
            yield f"{label}: {text}"


def _cited(entry: Fields, title: str, period: str, words: Words) -> str:
    """One list item with the title first, so that a quote of it stands on its own."""
    venue = entry.take([*names.VENUE, *names.ORGANISATION])
    if "doi" in entry and not one_line(entry["doi"]).startswith("http"):
        entry["doi"] = f"https://doi.org/{one_line(entry['doi'])}"
    link = entry.take(["doi", *names.LINKS])
    prose = [one_line(entry.pop(key)) for key in [*names.PROSE, *names.POINTS] if key in entry]
    title = re.sub("^“([^“”]*)”$", r"\1", title).replace("“", "‘").replace("”", "’")
    parts = [_joined(f"“{title}”", venue, period), *_labelled(entry, words), *prose]
    return "- " + " ".join([*(part if part.endswith((".", "!", "?")) else f"{part}." for part in parts), link]).strip()


def _heading(entry: Fields, kind: str, words: Words) -> str:
    if kind not in {*names.HELD_KINDS, ""}:
        return entry.take([*names.TITLE, *names.ROLE])
    role, organisation = entry.take(names.ROLE), entry.take([*names.ORGANISATION, *names.VENUE])
    role = _joined(role or entry.take(["title"]), entry.take(names.SUBJECT))
    if not (role and organisation):  # "name" is the employer beside a role, and the role beside an employer
        role, organisation = (role, entry.take(names.TITLE)) if role else (entry.take(names.TITLE), organisation)
    both = words["role_at"].format(role=role, organisation=organisation)
    return both if role and organisation else role or organisation


def _period(entry: Fields, kind: str, words: Words) -> str:
    for key in names.WHEN:
        if isinstance(entry.get(key), Fields):  # dates: {start: …, end: …}
            entry.update(entry.pop(key))
    if "month" in entry and "year" in entry:
        year, month = entry.take(["year"]), entry.take(["month"])
        entry.setdefault("date", iso_date(f"{year}-{month}") or f"{month} {year}")
    start, end, when = (TIME_OF_DAY.sub("", entry.take(keys)) for keys in [names.START, names.END, names.WHEN])
    start = start or (when if end else "")
    if entry.take(names.ONGOING) in {"true", "yes"} or end.lower() == "present":
        start, end = start or when, words["present"]
    elif start and not end and kind in names.HELD_KINDS:
        end = words["present"]
    if start and end and start != end:
        return f"{start} – {end}"
    return start or when or (end and words["until"].format(end=end))


def _short(entry: Any) -> str:
    """A skill, a language or a point on one line: "Navigation (Expert): Radar, Tides"."""
    if not isinstance(entry, Fields):
        return one_line(entry)
    if len(entry) == 1 and not entry.has(
        [*names.TITLE, *names.PROSE, *names.LINKS]
    ):  # a point that YAML split at its colon
        return next(f"{entry.labels[key]}: {one_line(value)}" for key, value in entry.items())
    name, level = entry.take([*names.TITLE, "category", "network"]), entry.take(names.LEVEL)
    rest = [_short(part) for key in sorted(entry) if key != "percent" for part in as_list(entry[key])]
    return ": ".join(filter(None, [f"{name} ({level})" if level else name, _joined(*rest)]))


def _joined(*parts: str) -> str:
    return ", ".join(filter(None, parts))
