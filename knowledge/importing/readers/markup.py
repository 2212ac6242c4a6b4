"""HTML to Markdown, for pages, feed entries and Word files alike."""

import re
import warnings
from contextlib import suppress
from typing import Any

import tinycss2
from bs4 import BeautifulSoup, Tag, UnusualUsageWarning
from markdownify import MarkdownConverter
from soupsieve import SelectorSyntaxError

from knowledge.importing.readers.base import escape, is_web_address
from knowledge.importing.readers.tables import flatten_tables
from knowledge.text.hiding import HIDING_STYLE, hides

warnings.filterwarnings("ignore", category=UnusualUsageWarning)  # such as an entry that is only a link

NEVER_SHOWN = (
    "script, style, template, noscript, iframe, object, svg, canvas, audio, video, img, select, textarea, "
    "dialog:not([open])"
)
WORDS_TOUCH = re.compile(r"\S[\w)+#]\|[A-Z]|\S[A-Za-z)]\|\d")
TYPED_BULLET = re.compile(r"^(?:[•◦▪●■‣·]|\\\*)[ \t]+", re.MULTILINE)


class Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: Any) -> str:
        return escape(text).replace("|", r"\|") if "table" in parent_tags else escape(text)

    def convert_a(self, el: Tag, text: str, parent_tags: Any) -> str:
        address = str(el.get("href", ""))
        if "_noformat" in parent_tags or not is_web_address(address) or not text.strip() or "\n" in text:
            return text
        return f"[{text}]({address.replace('(', '%28').replace(')', '%29')})"

    def convert_del(self, el: Tag, text: str, parent_tags: Any) -> str:
        return ""  # a quote has no strike-through, so withdrawn words would read as true

    convert_s = convert_strike = convert_del

    convert_header = convert_footer = convert_aside = convert_main = MarkdownConverter.convert_div  # type: ignore[attr-defined]
    convert_address = convert_details = convert_summary = convert_dd = convert_dt = convert_header


def parse_visible(html: str) -> BeautifulSoup:
    """The document without what its readers would not see."""
    soup = BeautifulSoup(html, "html5lib")  # closes forgotten tags where a browser would
    hidden = [*soup.select(NEVER_SHOWN), *soup.find_all(_hides_itself)]
    for sheet in soup.select("style:not([media=print])"):
        for selector in _hiding_selectors(sheet.string or ""):
            with suppress(SelectorSyntaxError, NotImplementedError):  # pseudo-elements select no text
                hidden += soup.select(selector)
    for element in hidden:
        if element.name not in {"html", "body"}:  # hidden only until the page's scripts have loaded
            element.extract()
    return soup


def _hides_itself(element: Tag) -> bool:
    return hides({name: " ".join(element.get_attribute_list(name)) for name in element.attrs})


def _hiding_selectors(css: str) -> list[str]:
    """Rules inside @media and the like are passed over: they hide only on paper, or on some screens."""
    rules = tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True)
    return [
        selector
        for rule in rules
        if rule.type == "qualified-rule" and HIDING_STYLE.search(tinycss2.serialize(rule.content))
        for selector in re.split(r",(?![^(]*\))", tinycss2.serialize(rule.prelude))
    ]


def to_markdown(root: Tag) -> str:
    flatten_tables(root)
    _space_labels(root)
    # Emphasis is dropped: no quote shows it, and its marks break where it ends in the middle of a word.
    converter = Converter(
        heading_style="atx", bullets="-", strip=["b", "strong", "i", "em"], wrap=True, wrap_width=None
    )
    markdown = converter.convert_soup(root).replace("\xa0", " ")
    markdown = re.sub(r"(?m)^(#+|-)? *$|(?<=\n\n) (?=\S)", "", TYPED_BULLET.sub("- ", markdown))
    return re.sub(r"\n{3,}", "\n\n", markdown).strip()


def _space_labels(root: Tag) -> None:
    """Tags, dates and badges often touch in the source, and only a style sheet keeps them apart."""
    for label in root.select(":is(span, a, time, small):not(pre *, code *)"):
        before = label.previous_sibling
        if isinstance(before, Tag) and WORDS_TOUCH.search(f"{before.get_text()[-2:]}|{label.get_text()[:1]}"):
            label.insert_before(" ")


def text_of(element: Tag | None) -> str:
    return " ".join(element.get_text().split()) if element else ""
