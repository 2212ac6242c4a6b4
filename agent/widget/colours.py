"""Shades of the owner's accent that stay readable, whatever colour they pick. Contrast is as WCAG 2 defines it."""

from dataclasses import dataclass

BLACK, WHITE = "#000000", "#ffffff"
LIGHT_SURFACE, DARK_SURFACE = "#f2f4f7", "#232831"  # --soft in client/widget.css
READABLE = 4.5
COMFORTABLE = 6  # for the small print of source markers
STEPS = 50


@dataclass(frozen=True, kw_only=True)
class Palette:
    accent: str
    on_accent: str  # text on the accent
    on_light: str  # the accent as text, in each theme
    on_dark: str


def palette(accent: str) -> Palette:
    return Palette(
        accent=accent,
        on_accent=WHITE if contrast(WHITE, accent) >= READABLE else BLACK,
        on_light=_readable(accent, on=LIGHT_SURFACE, toward=BLACK),
        on_dark=_readable(accent, on=DARK_SURFACE, toward=WHITE),
    )


def contrast(one: str, other: str) -> float:
    darker, lighter = sorted([_luminance(one), _luminance(other)])
    return (lighter + 0.05) / (darker + 0.05)


def _readable(colour: str, *, on: str, toward: str) -> str:
    shades = (_mix(colour, toward, step / STEPS) for step in range(STEPS + 1))
    return next(shade for shade in shades if contrast(shade, on) >= COMFORTABLE)


def _mix(colour: str, other: str, share: float) -> str:
    pairs = zip(_channels(colour), _channels(other), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in pairs).hex()


def _luminance(colour: str) -> float:
    levels = [channel / 255 for channel in _channels(colour)]
    red, green, blue = (level / 12.92 if level <= 0.04045 else ((level + 0.055) / 1.055) ** 2.4 for level in levels)
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def _channels(colour: str) -> bytes:
    return bytes.fromhex(colour.removeprefix("#"))
