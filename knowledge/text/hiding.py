"""How text is hidden from its readers, or taken back before their eyes, in a page and in Markdown alike."""

import re
import unicodedata
from collections.abc import Mapping

import tinycss2

HIDING_STYLE = re.compile(
    r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|mso-hide\s*:\s*all"
    r"|text-decoration(-line)?\s*:[^;]{0,60}line-through"
    r"|font-size\s*:\s*0[a-z%]*\s*(;|!|$)|(left|top|text-indent)\s*:\s*-\d{4})",
    re.IGNORECASE,
)
# In a style sheet this mostly starts a fade-in, so it counts only on the element itself.
TRANSPARENT = re.compile(r"(?<![\w-])opacity\s*:\s*0(\.0*)?\s*(;|!|$)(?!.*transform)", re.IGNORECASE)
FOR_SCREEN_READERS = {"sr-only", "visually-hidden", "screen-reader-text"}
STRUCK_OUT = {"line-through", "text-decoration-line-through", "strike", "strikethrough", "strikeout"}
RAISING_STYLE = re.compile(r"vertical-align\s*:\s*super", re.IGNORECASE)
# The hiding classes of common frameworks, each with the classes that show the element again on a wider screen.
HIDDEN_UNLESS = {"hidden": re.compile(":"), "d-none": re.compile("-(block|flex|inline)")}

CODE = (
    r"^[ \t]*(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+).*?(?:^[ \t]*(?P=fence)|\Z)|(?<![\\`])`[^`\n]+`"
    r"|\{%-?\s*highlight\s+[\w\"].*?(?:\bendhighlight\s*-?%\}|\Z)|<pre\b.*?(?:</pre>|\Z)"
)
# A comment that is never closed hides the rest, as it does where it was written.
COMMENTS = [
    r"(?<!\\)<!--.*?(?:-->|\Z)",
    r"(?<![\d\\])%%(?:(?!%%).)*+%%|(?<!\S)%%.*",  # Obsidian
    r"\{%-?\s*comment\b.*?(?:\bendcomment\s*-?%\}|\Z)",  # Liquid and Django
    r"\{\{[<%]\s*comment\b.*?(?:/comment\s*[>%]\}\}|\Z)",  # Hugo
    r"\{\{-?\s*/\*.*?(?:\*/\s*-?\}\}|\Z)",  # Go templates
    r"\{/\*.*?(?:\*/\}|\Z)",  # MDX
    r"\{::comment\}.*?(?:\{:/(?:comment)?\}|\Z)",  # kramdown
    r"\{>>.*?(?:<<\}|\Z)|\{--[^{}]*--\}",  # CriticMarkup's comments and deletions
    r"^[ \t-]*#\+BEGIN_COMMENT.*?(?:#\+END_COMMENT|\Z)",  # Logseq
    r"^\[(?://|comment)\]: *(?:#|<>)[^\n]*",  # a link that nothing uses
    r"^:::+ *\{?\.?(?:hidden|notes|content-hidden)[ }]*$.*?(?:^:::+ *$|\Z)",  # Quarto
]
COMMENT_OR_CODE = re.compile("|".join([f"(?P<code>{CODE})", *COMMENTS]), re.DOTALL | re.MULTILINE)
MAX_MARKS = 30  # on one letter, as in Unicode's stream-safe text
MAYBE_MARKS = re.compile(rf"[^\w\s\x00-\x7f]{{{MAX_MARKS + 1},}}")
STRUCK_LETTERS = re.compile("(?s).[\u0335\u0336]+")


def without_comments(markdown: str) -> str:
    return COMMENT_OR_CODE.sub(lambda match: match["code"] or "", markdown)


def without_overlays(text: str) -> str:
    """Drops letters that a combining line strikes out, and piles of accents, which take quadratic time to sort."""

    def thinned(run: re.Match[str]) -> str:
        rest = (sign for sign in run[0][MAX_MARKS:] if not unicodedata.category(sign).startswith("M"))
        return run[0][:MAX_MARKS] + "".join(rest)

    return STRUCK_LETTERS.sub("", MAYBE_MARKS.sub(thinned, text))


def classes_hidden_by(sheet: str) -> set[str]:
    """The classes that a style sheet hides or strikes out by a plain rule, outside any @media."""
    rules = tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
    return {
        name[1]
        for rule in rules
        if rule.type == "qualified-rule" and HIDING_STYLE.search(tinycss2.serialize(rule.content))
        for selector in tinycss2.serialize(rule.prelude).split(",")
        if (name := re.fullmatch(r"\w*\.([\w-]+)", selector.strip()))
    }


def hides(attributes: Mapping[str, str | None]) -> bool:
    style, classes = attributes.get("style") or "", attributes.get("class") or ""
    return bool(
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or HIDING_STYLE.search(style)
        or TRANSPARENT.search(style)
        or (FOR_SCREEN_READERS | STRUCK_OUT).intersection(classes.split())
        or any(name in classes.split() and not shows.search(classes) for name, shows in HIDDEN_UNLESS.items())
    )
