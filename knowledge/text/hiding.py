"""How HTML hides an element from its readers, in a page and inside Markdown alike."""

import re
from collections.abc import Mapping

HIDING_STYLE = re.compile(
    r"(?<![\w-])(display\s*:\s*none|visibility\s*:\s*(hidden|collapse)|mso-hide\s*:\s*all"
    r"|font-size\s*:\s*0[a-z%]*\s*(;|!|$)|(left|top|text-indent)\s*:\s*-\d{4})",
    re.IGNORECASE,
)
# In a style sheet this mostly starts a fade-in, so it counts only on the element itself.
TRANSPARENT = re.compile(r"(?<![\w-])opacity\s*:\s*0(\.0*)?\s*(;|!|$)(?!.*transform)", re.IGNORECASE)
FOR_SCREEN_READERS = {"sr-only", "visually-hidden", "screen-reader-text"}
# The hiding classes of common frameworks, each with the classes that show the element again on a wider screen.
HIDDEN_UNLESS = {"hidden": re.compile(":"), "d-none": re.compile("-(block|flex|inline)")}


def hides(attributes: Mapping[str, str | None]) -> bool:
    style, classes = attributes.get("style") or "", attributes.get("class") or ""
    return bool(
        "hidden" in attributes
        or attributes.get("aria-hidden") == "true"
        or HIDING_STYLE.search(style)
        or TRANSPARENT.search(style)
        or FOR_SCREEN_READERS.intersection(classes.split())
        or any(name in classes.split() and not shows.search(classes) for name, shows in HIDDEN_UNLESS.items())
    )
