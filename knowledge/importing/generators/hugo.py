"""Hugo, with the widgets and profiles of Hugo Blox."""

import re
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from knowledge.importing.generators import hugo_settings
from knowledge.importing.generators.site import (
    DATA,
    EXCLUDED,
    MARKDOWN,
    UNSHOWN,
    Fields,
    File,
    Site,
    SourcePage,
    at,
    date_of,
    is_off,
    is_on,
    listed,
    lowered,
    today,
    why_held_back,
    word,
)
from knowledge.importing.page_kinds import DRAFT
from knowledge.importing.readers.base import Unreadable
from knowledge.importing.readers.dates import iso_date
from knowledge.importing.samples import SAMPLE
from knowledge.text.hiding import CODE, without_comments
from knowledge.text.omissions import stand_in

SHORTCODE = re.compile(
    rf"(?P<code>{CODE})|\{{\{{[<%]\s*(?P<name>/?[\w/.-]+)(?P<arguments>.*?)(?:[>%]\}}\}}|\Z)", re.S | re.M
)
NEVER_SHOWN = re.compile(
    r"\{\{[<%]\s*(hidden|private|draft|todo|\w*encrypt\w*|protect\w*)\b.*?(/\1\s*[>%]\}\}|\Z)", re.S
)
# Where a theme shows only a page's settings, its starter says so in the place of the text.
NOTE_TO_THE_EDITOR = re.compile(
    r"(?=.{0,400}(\bno|\bnot|\bnothing|n['’]t)\b[^.]{0,25}\b(content|body|text|here)\b)"
    r"(?=.{0,400}(front ?matter|\bYAML\b|index\.md)).{1,400}",
    re.S | re.I,
)
PROFILES = {"authors", "author"}


def is_site(folder: Path) -> bool:
    has_settings = any(next(folder.glob(name), None) for name in [*hugo_settings.FILES, "config/_default"])
    marks = ["hugo.*", "config/_default", "archetypes", "layouts", "themes", "content/**/_index.md", "content/post*"]
    return has_settings and any(next(folder.glob(name), None) for name in marks)


def survey(site: Site) -> None:
    config = hugo_settings.read(site)
    site.address = word(config, "baseurl")
    site.names = [
        word(config, *keys.split()) for keys in ("title", "author name", "params author", "params author name")
    ]
    unrendered = []
    examples = {_prose(site, file) for file in site.under("themes") if "exampleSite" in file.parts} - {""}
    for folder, language in hugo_settings.content_folders(config).items():
        for file in site.under(folder):
            if hugo_settings.is_ignored(file, config):
                site.left_out[file] = EXCLUDED
            elif file.suffix.lower() in {*MARKDOWN, ".html"}:
                with site.reading(file):
                    page = _page(site, file, folder, language, config)
                    is_example = examples and _prose(site, file) in examples
                    site.add(page, why_not=SAMPLE if is_example else _why_not(page, config))
                    if file not in site.left_out and not _is_rendered(site, page, folder):
                        unrendered.append((site.pages.pop(), folder))
            else:
                site.static[file] = f"/{file.relative_to(folder)}"
    for page, folder in unrendered:
        _place(site, page, folder, home=hugo_settings.route(File("_index"), {}, "", page.language, config))
    site.static |= {file: f"/{file.relative_to('static')}" for file in site.under("static")}
    site.data = {file: None for file in site.under(word(config, "datadir") or "data") if file.suffix in DATA}
    site.menus = "\n".join([str(config), *map(site.glance, site.under("layouts"))])
    site.introduce(hugo_settings.main_file(site), hugo_settings.introduction(config))


def _page(site: Site, file: File, folder: File, language: str, config: Fields) -> SourcePage:
    own, body = site.source(file)
    fields = _cascaded(site, file, folder, config) | own
    path = file.relative_to(folder).with_suffix("")
    if path.suffix[1:] in lowered(config.get("languages")):
        path, language = path.with_suffix(""), path.suffix[1:]
    date = date_of(fields, path)
    if (path.name == "_index" or not date) and NOTE_TO_THE_EDITOR.fullmatch(body.strip()):
        body = ""
    return SourcePage(
        file=file,
        fields=fields,
        body=SHORTCODE.sub(lambda match: _shown(match, fields, config), NEVER_SHOWN.sub("", without_comments(body))),
        route=hugo_settings.route(path, fields, date, language, config),
        date=date,
        language=language,
        kind=".html" if file.suffix == ".html" else ".md",
        uses=f"{body}\n{own}",
    )


def _prose(site: Site, file: File) -> str:
    """The text below the front matter, by which a copy of a theme's example is known."""
    with suppress(Unreadable):
        return site.source(file)[1].strip() if file.suffix in MARKDOWN else ""
    return ""


def _shown(match: re.Match[str], fields: Fields, config: Fields) -> str:
    """What a shortcode wraps stays."""
    if match["code"] or match["name"].startswith("/*"):
        return re.sub(r"(?<=\{\{[<%])/\*|\*/(?=[>%]\}\})", "", match[0])
    if match["name"] == "param":
        keys = match["arguments"].strip(' "').split(".")
        return word(fields, *keys) or word(config, "params", *keys)
    if match["name"].lstrip("/") == "highlight":
        return "\n```\n"
    ends_a_clause = match.string.startswith((".", ","), match.end()) and not match["name"].startswith("/")
    return stand_in(match.string, match.start()) if ends_a_clause else ""


def _cascaded(site: Site, file: File, folder: File, config: Fields) -> Fields:
    rules = list(listed(config.get("cascade")))
    for parent in reversed(file.relative_to(folder).parents):
        with suppress(Unreadable):  # which that file reports for itself
            rules += listed(site.source(folder / parent / "_index.md")[0].get("cascade"))
    fields: Fields = {}
    for rule in map(lowered, rules):
        target = word(rule, "_target", "path") or word(rule, "target", "path")
        path = f"/{file.relative_to(folder).with_suffix('')}".lower()
        if not target or any(fnmatchcase(path, each) for each in re.split("[{},]", target.lower())):
            fields |= rule
    return fields


def _why_not(page: SourcePage, config: Fields) -> str:
    if is_off(page.fields, "active"):
        return DRAFT
    if "" < iso_date(word(page.fields, "expirydate")) <= today():
        return "It has expired."
    if page.language in listed(config.get("disablelanguages")) or is_on(config, "languages", page.language, "disabled"):
        return EXCLUDED
    due = iso_date(word(page.fields, "publishdate")) or page.date
    return why_held_back(page.fields, page.file, "" if is_on(config, "buildfuture") else due)


def _is_rendered(site: Site, page: SourcePage, folder: File) -> bool:
    build = page.fields.get("build") or page.fields.get("_build")
    is_resource = not page.file.name.startswith("index.") and _bundle(site, page.file, folder)
    is_profile = page.file.relative_to(folder).parts[0] in PROFILES
    is_never = word(build, "render").lower() in {"never", "false", "link"}
    return not (is_resource or is_profile or is_never or is_on(page.fields, "headless"))


def _bundle(site: Site, file: File, folder: File) -> File | None:
    """The index.md of the page to which this file belongs."""
    return next(filter(site.has, (folder / each / "index.md" for each in file.relative_to(folder).parents[:-1])), None)


def _place(site: Site, page: SourcePage, folder: File, *, home: str) -> None:
    """A file without an address of its own comes in where another page shows it."""
    section, bundle = page.file.relative_to(folder).parts[0], _bundle(site, page.file, folder)
    route = None
    if "widget" in page.fields and bundle not in site.left_out.keys() - {folder / "home/index.md"}:
        route = next((each.route for each in site.pages if each.file == bundle), home if section == "home" else None)
    elif section in PROFILES:
        if not is_on(page.fields, "superuser") and page.file.parent.name not in {"admin", "me"}:
            site.left_out[page.file] = "Not the profile of the site's owner."
            return
        route = home
        site.names.append(word(page.fields, "title"))
    elif word(at(page.fields, "build") or at(page.fields, "_build"), "list") in {"always", "local"}:
        route = f"{home}{section}/"
    elif bundle and page.file != bundle:
        route = next((each.route for each in site.pages if each.file == bundle and page.file.name in each.uses), None)
    page.route = route or ""
    site.add(page, why_not="" if route else UNSHOWN)
