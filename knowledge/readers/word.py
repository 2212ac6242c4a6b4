"""Word files (.docx)."""

import io
import zipfile

import mammoth
from bs4 import BeautifulSoup
from lxml import etree

from knowledge.readers.base import MAX_UNPACKED_BYTES, MEGABYTE, Progress, Reading, Unreadable
from knowledge.readers.markup import parse_visible, text_of, to_markdown

OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # holds the old .doc format, and any Word file with a password
STYLE_MAP = "p[style-name='Title'] => h1.title:fresh\np[style-name='List Bullet'] => ul > li:fresh"
OFF = {"0", "false", "off"}
MAX_HEADING_WORDS = 6


def read(data: bytes, progress: Progress) -> list[Reading]:
    if data.startswith(OFFICE_CONTAINER):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable("It is encrypted. Save a copy without a password.")
        raise Unreadable("It is in Word's old .doc format. Save it as .docx or PDF.")
    try:
        html = mammoth.convert_to_html(
            _without_hidden_text(data),
            style_map=STYLE_MAP,
            include_embedded_style_map=False,
            convert_image=lambda _: [],
        ).value
    except Unreadable:
        raise
    except Exception as error:  # zipfile, zlib, lxml and mammoth each have errors of their own
        raise Unreadable("It is damaged, or not a Word file. Open it in Word and save it again.") from error
    soup = parse_visible(html)
    for note_link in soup.select("a[href^='#footnote-'], a[href^='#endnote-']"):
        note_link.extract()
    # A first heading names the document only if it has no equals; else it is a section, such as "Profile".
    title = soup.select_one("h1.title") or (soup.h1 if len(soup.select("h1")) == 1 else None)
    _promote_bold_lines(soup)
    return [Reading(title=text_of(title), markdown=to_markdown(soup))]


def _without_hidden_text(data: bytes) -> io.BytesIO:
    """The same file without pictures, and without the runs that Word hides and mammoth would show."""
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as original, zipfile.ZipFile(result, "w") as copy:
        if sum(part.file_size for part in original.infolist()) > MAX_UNPACKED_BYTES:
            raise Unreadable(f"Unpacked, it is larger than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB.")
        parser = etree.XMLParser(resolve_entities=False)
        parts = {
            name: etree.fromstring(original.read(name), parser)
            for name in original.namelist()
            if name.endswith((".xml", ".rels")) and name.startswith(("word/", "_rels/", "["))
        }
        hidden_styles = _hidden_styles(parts.get("word/styles.xml"))
        for name, tree in parts.items():
            for run in [run for run in tree.iter("{*}r") if _is_hidden(run, hidden_styles)]:
                run.getparent().remove(run)
            copy.writestr(name, etree.tostring(tree))
    return result


def _hidden_styles(styles: etree._Element | None) -> set[str]:
    hidden: set[str] = set()
    for style in [] if styles is None else styles.iter("{*}style"):
        if _vanishes(style, default=_value(style.find("{*}basedOn")) in hidden):
            hidden.add(_value(style, "styleId"))
    return hidden


def _is_hidden(run: etree._Element, hidden_styles: set[str]) -> bool:
    paragraph = next(run.iterancestors("{*}p"), run)
    styles = {_value(run.find("{*}rPr/{*}rStyle")), _value(paragraph.find("{*}pPr/{*}pStyle"))}
    return _vanishes(run, default=bool(styles & hidden_styles))


def _vanishes(element: etree._Element, *, default: bool) -> bool:
    switch = element.find("{*}rPr/{*}vanish")
    return default if switch is None else _value(switch) not in OFF


def _value(element: etree._Element | None, attribute: str = "val") -> str:
    return "" if element is None else element.get(f"{{{etree.QName(element).namespace}}}{attribute}", "")


def _promote_bold_lines(soup: BeautifulSoup) -> None:
    """Many people make headings with the bold button. In a file without real ones, those count."""
    if len(soup.select("h1, h2, h3")) > 1:
        return
    for paragraph in soup.select("body > p:has(strong)"):
        text = text_of(paragraph)
        following = paragraph.find_next_sibling()
        heads_something = following is not None and text_of(following) != text_of(following.strong)
        is_label = len(text.split()) <= MAX_HEADING_WORDS and not text.endswith(".")
        if text == text_of(paragraph.strong) and is_label and heads_something:
            paragraph.name = "h2"
