"""Merges an editor's changes to a document with those of its source, sentence by sentence."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from rapidfuzz import fuzz

Content = Mapping[str, str]
FIELDS = ("title", "markdown", "url", "date")
# Words would be too fine: two changes to one sentence can add up to a claim that nobody made.
BETWEEN_SENTENCES = re.compile(r"((?<=[.!?…])\s+|\n\s*)")
REWORDED = 70  # percent of its letters that a sentence keeps


@dataclass(frozen=True, kw_only=True)
class Clash:
    """Words that both changed."""

    field: str
    before: str
    editor: str
    source: str


@dataclass(frozen=True)
class Merge:
    parts: dict[str, list[str | Clash]]

    @property
    def clashes(self) -> list[Clash]:
        return [part for parts in self.parts.values() for part in parts if isinstance(part, Clash)]

    def content(self, choices: Sequence[str] = ()) -> dict[str, str]:
        """The merged document, with one choice of words for each clash."""
        chosen = iter(choices)
        return {
            field: "".join([next(chosen) if isinstance(part, Clash) else part for part in parts])
            for field, parts in self.parts.items()
        }


@dataclass(frozen=True, order=True)
class _Edit:
    start: int
    end: int
    words: tuple[str, ...]
    by_editor: bool


def content_of(text: object) -> dict[str, str]:
    return {field: getattr(text, field) for field in FIELDS}


def merge(*, before: Content | None, editor: Content, source: Content) -> Merge:
    """Without `before` nobody can tell who changed what, so each difference is a clash."""
    parts: dict[str, list[str | Clash]] = {}
    for field in FIELDS:
        ours, theirs = editor[field], source[field]
        if before is None:
            parts[field] = list(_differences(field, ours, theirs)) if ours else [theirs]
        elif ours == before[field]:
            parts[field] = [theirs]
        elif theirs in (before[field], ours):
            parts[field] = [ours]
        else:
            parts[field] = list(_merged(field, _split(before[field]), _split(ours), _split(theirs)))
    return Merge(parts)


def _split(text: str) -> list[str]:
    return [piece for piece in BETWEEN_SENTENCES.split(text) if piece]


def _compared(old: list[str], new: list[str]) -> Iterator[tuple[str, int, int, int, int]]:
    """As difflib's opcodes, but neighbouring sentences that were each reworded are changes of their own."""
    for kind, start, end, first, last in SequenceMatcher(str.isspace, old, new).get_opcodes():
        tail = []
        while kind == "replace" and start < end and first < last:
            if _is_alike(old[start], new[first]):
                yield "equal" if old[start] == new[first] else kind, start, start + 1, first, first + 1
                start, first = start + 1, first + 1
            elif _is_alike(old[end - 1], new[last - 1]):
                end, last = end - 1, last - 1
                tail.append(("equal" if old[end] == new[last] else kind, end, end + 1, last, last + 1))
            else:
                break
        if start < end or first < last:
            yield kind, start, end, first, last
        yield from reversed(tail)


def _is_alike(old: str, new: str) -> bool:
    return fuzz.ratio(old, new) >= REWORDED


def _differences(field: str, editor: str, source: str) -> Iterator[str | Clash]:
    ours, theirs = _split(editor), _split(source)
    for kind, start, end, first, last in _compared(ours, theirs):
        kept = "".join(ours[start:end])
        yield (
            kept if kind == "equal" else Clash(field=field, before="", editor=kept, source="".join(theirs[first:last]))
        )


def _merged(field: str, before: list[str], editor: list[str], source: list[str]) -> Iterator[str | Clash]:
    edits = [
        _Edit(start, end, tuple(side[first:last]), side is editor)
        for side in (editor, source)
        for kind, start, end, first, last in _compared(before, side)
        if kind != "equal"
    ]
    removed = {piece for piece in Counter(before) - Counter(editor) if not piece.isspace()}
    position = 0
    for group in _overlapping(sorted(edits), before):
        start, end = group[0].start, max(edit.end for edit in group)
        yield "".join(before[position:start])
        was = "".join(before[start:end])
        ours, theirs = (
            _applied(before, start, end, [edit for edit in group if edit.by_editor == side]) for side in (True, False)
        )
        # The source moved a sentence that the editor took out: it must not come back in its new place, even reworded.
        added = [piece for edit in group if not edit.by_editor for piece in edit.words]
        returns = any(piece in removed or (piece not in before and _resembles(piece, removed, was)) for piece in added)
        if theirs in (was, ours):
            yield ours
        elif ours == was and not returns:
            yield theirs
        else:
            yield Clash(field=field, before=was, editor=ours, source=theirs)
        position = end
    yield "".join(before[position:])


def _resembles(piece: str, removed: set[str], replaced: str) -> bool:
    """More than it resembles what stood in its place."""
    closest = max((fuzz.ratio(piece, each) for each in removed), default=0)
    return closest >= REWORDED and all(fuzz.ratio(piece, each) < closest for each in _split(replaced))


def _overlapping(edits: list[_Edit], before: list[str]) -> list[list[_Edit]]:
    groups: list[list[_Edit]] = []
    for edit in edits:
        if groups and any(_collide(earlier, edit, before) for earlier in groups[-1]):
            groups[-1].append(edit)
        else:
            groups.append([edit])
    return groups


def _collide(first: _Edit, second: _Edit, before: list[str]) -> bool:
    if second.start != first.end:
        return second.start < first.end
    if second.start != second.end:
        return False
    # An addition at the end of a section that the other removed would land under the wrong heading.
    lost_heading = any(piece.startswith("#") and piece not in first.words for piece in before[first.start : first.end])
    return first.start == first.end or lost_heading


def _applied(before: list[str], start: int, end: int, edits: list[_Edit]) -> str:
    pieces: list[str] = []
    for edit in edits:
        pieces += [*before[start : edit.start], *edit.words]
        start = edit.end
    return "".join([*pieces, *before[start:end]])
