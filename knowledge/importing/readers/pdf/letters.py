"""The letters of a page that a reader can see."""

import re
from collections.abc import Iterable, Iterator

from pdfminer.layout import LTChar, LTComponent, LTCurve, LTFigure, LTPage

ICON_FONT = re.compile(r"awesome|icons?\b|marvosym|material|glyph", re.IGNORECASE)
WHITES = [1, (1,), (1, 1, 1), (0, 0, 0, 0)]  # in grey, RGB and CMYK
PLAIN_COLOUR_SPACES = {"DeviceGray", "DeviceRGB", "DeviceCMYK", "ICCBased"}  # in a spot colour, 1 is full ink


def shown_letters(page: LTPage, *, has_gradients: bool) -> list[LTChar]:
    """White letters count only over something. Where gradients lie, pdfminer does not tell, so there they all do."""
    backgrounds = [page] if has_gradients else [item for item in page if _may_be_background(item)]
    return [
        letter
        for letter in _letters(page)
        if letter.size > 0
        and _overlap(letter, page)
        and not ICON_FONT.search(str(letter.fontname))
        and (not _is_white(letter) or any(_overlap(letter, background) for background in backgrounds))
    ]


def _letters(items: Iterable[LTComponent]) -> Iterator[LTChar]:
    for item in items:
        if isinstance(item, LTChar):
            yield item
        elif isinstance(item, LTFigure):
            yield from _letters(item)


def _may_be_background(item: LTComponent) -> bool:
    if isinstance(item, LTCurve):
        return not item.fill or item.non_stroking_color not in WHITES
    return isinstance(item, LTFigure)


def _is_white(letter: LTChar) -> bool:
    return letter.ncs.name in PLAIN_COLOUR_SPACES and letter.graphicstate.ncolor in WHITES


def _overlap(one: LTComponent, other: LTComponent) -> bool:
    return one.is_hoverlap(other) and one.is_voverlap(other)
