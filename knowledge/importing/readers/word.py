"""Word files (.docx)."""

import io
import zipfile

import mammoth
from bs4 import BeautifulSoup
from lxml import etree

from knowledge.importing.readers.base import Reading, Source, Unreadable, check_unpacked_size
from knowledge.importing.readers.markup import parse_visible, text_of, to_markdown
from knowledge.importing.readers.word_runs import remove_unseen_runs

OFFICE_CONTAINER = b"\xd0\xcf\x11\xe0"  # holds the old .doc format, and any Word file with a password
STYLE_MAP = "p[style-name='Title'] => h1.title:fresh\np[style-name='List Bullet'] => ul > li:fresh"
MAX_HEADING_WORDS = 6


def read(source: Source) -> list[Reading]:
    data = source.data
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
        check_unpacked_size(sum(part.file_size for part in original.infolist()))
        parser = etree.XMLParser(resolve_entities=False)
        parts = {
            name: etree.fromstring(original.read(name), parser)
            for name in original.namelist()
            if name.endswith((".xml", ".rels")) and name.startswith(("word/", "_rels/", "["))
        }
        remove_unseen_runs(parts)
        for name, tree in parts.items():
            copy.writestr(name, etree.tostring(tree))
    return result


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
