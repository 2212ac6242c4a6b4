"""Raised and lowered text in plain characters, so that 10⁷ never reads as 107."""

UP = dict(zip("0123456789+-−–=(), ", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾, ", strict=True))
LETTERS_UP = dict(zip("abcdeiknx", "ᵃᵇᶜᵈᵉⁱᵏⁿˣ", strict=True))
DOWN = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def raised(text: str) -> str:
    """What has no digit cannot fuse with a number, and stays as it is: the "th" of 4th, a ™ or a [1]."""
    word = text.strip()
    if word in LETTERS_UP:
        return text.replace(word, LETTERS_UP[word])
    if not any(map(str.isdecimal, word)) or word.startswith("["):
        return text
    return "".join(UP[sign] for sign in text) if set(text) <= UP.keys() else f"^({word})"


def lowered(text: str, *, after: str) -> str:
    """CO2 is what people type and search for, so only what follows a digit or a fraction's stroke is lowered."""
    return text.translate(DOWN) if after[-1:].isdecimal() or after.endswith(("/", "⁄")) else text
