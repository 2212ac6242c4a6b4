"""Cuts a Markdown document into the passages that are searched, cited and quoted."""

import math
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import pairwise

from knowledge.text.qualifiers import is_lead_in
from knowledge.text.sentences import split_sentences
from knowledge.text.visible_text import Block, visible_blocks

PASSAGE_CHARS = 500
SENTENCE_CHARS = 800  # a sentence is kept whole beyond PASSAGE_CHARS, since half of one can say the opposite
SHORT_CHARS = 80  # a date line means little without its neighbour
HEADING_CHARS = 200
SECTION_SEPARATOR = " / "


@dataclass(frozen=True, kw_only=True)
class PassageText:
    section: str
    text: str


def cut_passages(markdown: str) -> list[PassageText]:
    """The visible text in order. A list item or table row has a line of its own; no passage crosses a heading."""
    return list(_cut(markdown))


@lru_cache(maxsize=4)  # an import cuts a text to check it, and so need not again while it holds the database's lock
def _cut(markdown: str) -> tuple[PassageText, ...]:
    return tuple(
        passage
        for section, blocks in _sections(_with_short_lists_whole(visible_blocks(markdown)))
        for pieces in _section_pieces(section, blocks)
        for passage in _join_short(pieces)
    )


def passage_sentences(text: str) -> tuple[str, ...]:
    return tuple(sentence for line in text.split("\n") for sentence in split_sentences(line))


def _with_short_lists_whole(blocks: list[Block]) -> list[Block]:
    """A list that fits one passage stays whole, with the date line above it."""
    result: list[Block] = []
    starts = [at for at, block in enumerate(blocks) if not (at and block.continues_list)]
    for start, stop in pairwise([*starts, len(blocks)]):
        lines = tuple(line for block in blocks[start:stop] for line in block.lines)
        fits = stop - start > 1 and len("\n".join(lines)) < PASSAGE_CHARS
        result += [Block(lines=lines)] if fits else blocks[start:stop]
    return result


def _sections(blocks: list[Block]) -> Iterator[tuple[str, list[Block]]]:
    path: dict[int, str] = {}
    body: list[Block] = []
    for block, following in zip(blocks, [*blocks[1:], Block(lines=(), heading_level=1)], strict=False):
        level, text = block.heading_level, " ".join(block.lines)
        if level:
            yield SECTION_SEPARATOR.join(path.values()), body
            path, body = {above: heading for above, heading in path.items() if above < level}, []
        heads_nothing = 0 < following.heading_level <= level
        if level and not heads_nothing and len(text) <= HEADING_CHARS:
            path[level] = text
        else:
            body.append(block)
    yield SECTION_SEPARATOR.join(path.values()), body


def _section_pieces(section: str, blocks: list[Block]) -> Iterator[list[PassageText]]:
    """Runs of pieces that may be joined. No run goes on from an item with sub-items to the next item.

    A lead-in stays with the start of its list, and heads the rest. So does an item with its sub-items.
    """
    pieces: list[PassageText] = []
    heading = section
    for block in blocks:
        first, *rest = _pieces(block)
        if block.continues_list:
            yield pieces
            pieces = []
        else:
            heading = section
        opening = heading
        if pieces and is_lead_in(pieces[-1].text):
            before = pieces.pop()
            lead_in = passage_sentences(before.text)[-1]
            if head := before.text.removesuffix(lead_in).rstrip():
                pieces.append(replace(before, text=head))
            first = f"{lead_in}\n{first}"
            heading = SECTION_SEPARATOR.join(filter(None, [section, lead_in]))
        item = block.lines[0][:HEADING_CHARS] if block.is_item else ""
        below = SECTION_SEPARATOR.join(filter(None, [heading, item]))
        pieces += [PassageText(section=opening, text=first), *(PassageText(section=below, text=t) for t in rest)]
    yield pieces


def _pieces(block: Block) -> Iterator[str]:
    """Splits a block into pieces of about equal size, between lines where it can and else between sentences."""
    total = sum(len(line) + 1 for line in block.lines)
    even_share = total / math.ceil(total / PASSAGE_CHARS)
    piece = ""
    for line in block.lines:
        for position, part in enumerate(_parts(line)):
            if piece and (len(piece) >= even_share or len(piece) + 1 + len(part) > PASSAGE_CHARS):
                yield piece
                piece = ""
            piece += (" " if position else "\n") + part if piece else part
    yield piece


def _parts(line: str) -> list[str]:
    if len(line) <= PASSAGE_CHARS:
        return [line]
    return [
        part
        for sentence in split_sentences(line)
        for part in textwrap.wrap(sentence, SENTENCE_CHARS, break_on_hyphens=False)
    ]


def _join_short(pieces: list[PassageText]) -> list[PassageText]:
    """Joins a short piece to the next one, or at the end of a section to the one before."""
    joined: list[PassageText] = []
    after_short = False
    for position, piece in enumerate(pieces, start=1):
        short = len(piece.text) < SHORT_CHARS
        belongs = after_short or (short and position == len(pieces))
        if joined and belongs and len(joined[-1].text) + len(piece.text) < PASSAGE_CHARS + SHORT_CHARS:
            joined[-1] = replace(joined[-1], text=f"{joined[-1].text}\n{piece.text}")
        else:
            joined.append(piece)
        after_short = short
    return joined
