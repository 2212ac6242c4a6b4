"""A site that needs no generator: written by hand, or built already, as on the branch that GitHub Pages serves."""

import re
from contextlib import suppress
from pathlib import Path

from knowledge.importing import page_kinds
from knowledge.importing.files import contents
from knowledge.importing.generators.site import File, Site, SourcePage
from knowledge.importing.readers.base import Unreadable
from knowledge.importing.readers.markup import attribute, parse

MARKS = ["sitemap.xml", "robots.txt", ".nojekyll", "CNAME"]
LINK_TO_A_PAGE = re.compile(rb"""(?i)href=["']?\.?/?(?!index\.)((?:[\w-]+/)*[\w-]+(?:\.html?|/))["'\s>#]""")


def is_site(folder: Path) -> bool:
    """An index.html alone may be a saved page among the owner's documents."""
    has_marks = any(next(folder.glob(name), None) for name in MARKS)
    return bool(next(folder.glob("index.html"), None)) and (has_marks or _leads_to_other_pages(folder))


def _leads_to_other_pages(folder: Path) -> bool:
    with suppress(Unreadable, OSError):
        links = (link.decode() for link in LINK_TO_A_PAGE.findall(contents(folder / "index.html")))
        return any((folder / link / ("index.html" if link.endswith("/") else "")).is_file() for link in links)
    return False


def survey(site: Site) -> None:
    for file in site.files:
        if file.suffix.lower() in {".html", ".htm"}:
            with site.reading(file):
                _add(site, file)
        else:
            site.static[file] = f"/{file}"


def _add(site: Site, file: File) -> None:
    text = site.text(file)
    soup = parse(text)
    route = f"/{file}".removesuffix(file.name if file.stem == "index" else "")
    if route == "/":
        site.address = attribute(soup, "link[rel=canonical]", "href").removesuffix(file.name)
    fields = {"robots": attribute(soup, "meta[name=robots i]", "content").lower()}
    is_redirect = "url" in attribute(soup, "meta[http-equiv=refresh i]:not(noscript *)", "content").lower()
    why_not = page_kinds.REDIRECT if is_redirect else page_kinds.LISTING if page_kinds.is_listing(route) else ""
    page = SourcePage(file=file, fields=fields, body=text, route=route, kind=".html", uses=text)
    site.add(page, why_not=page_kinds.DRAFT if page_kinds.is_among_drafts(file) else why_not)
