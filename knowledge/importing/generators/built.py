"""A site that needs no generator: written by hand, or built already, as on the branch that GitHub Pages serves."""

from pathlib import Path

from knowledge.importing import page_kinds
from knowledge.importing.generators.site import File, Site, SourcePage
from knowledge.importing.readers.markup import attribute, parse

MARKS = ["sitemap.xml", "robots.txt", ".nojekyll", "CNAME"]


def is_site(folder: Path) -> bool:
    return bool(next(folder.glob("index.html"), None)) and any(next(folder.glob(name), None) for name in MARKS)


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
