"""Quarto: each text that the project renders is a page at its own path."""

from fnmatch import fnmatchcase
from pathlib import Path

from knowledge.importing.generators.site import (
    EXCLUDED,
    Fields,
    File,
    Site,
    SourcePage,
    at,
    date_of,
    listed,
    why_held_back,
    word,
)
from knowledge.importing.page_kinds import DRAFT

CONFIGS = ["_quarto.yml", "_quarto.yaml"]
TEXTS = {".qmd", ".rmd", ".md"}
NEVER_RENDERED = {"readme", "claude", "agents"}


def is_site(folder: Path) -> bool:
    return any(next(folder.glob(name), None) for name in CONFIGS)


def survey(site: Site) -> None:
    config = site.settings(next(filter(site.has, CONFIGS), CONFIGS[0]))
    about = config.get("website") or config.get("book")
    site.address, site.names, site.menus = word(about, "site-url"), [word(about, "title")], str(config)
    output = File(word(config, "project", "output-dir") or "_site")
    for file in site.files:
        is_built = output.name and file.is_relative_to(output)
        if is_built or any(part.startswith("_") for part in file.parts) or file.stem.lower() in NEVER_RENDERED:
            continue
        route = f"/{file.with_suffix('.html')}".removesuffix("index.html" if file.stem == "index" else "")
        if file.suffix.lower() not in {*TEXTS, ".ipynb"}:
            site.static[file] = f"/{file}"
        elif not _is_among(file, listed(at(config, "project", "render")), default=True):
            site.left_out[file] = EXCLUDED
        elif _is_among(file, listed(at(about, "drafts")), default=False):
            site.left_out[file] = DRAFT
        elif file.suffix == ".ipynb":
            site.data[file] = route
        else:
            with site.reading(file):
                _add(site, file, route)


def _add(site: Site, file: File, route: str) -> None:
    own, body = site.source(file)
    fields: Fields = {}
    for folder in reversed(file.parents):
        fields |= site.settings(folder / "_metadata.yml")
    fields |= own
    date = date_of(fields, file)
    page = SourcePage(file=file, fields=fields, body=body, route=route, date=date, uses=f"{body}\n{own}")
    page.is_partial = "{{< include " in body
    site.add(page, why_not=why_held_back(fields, file, ""))  # Quarto publishes a post with a date to come


def _is_among(file: File, patterns: list[str], *, default: bool) -> bool:
    """Each pattern names files or a folder. One that starts with "!" takes them out again."""

    def fits(pattern: str) -> bool:
        pattern = pattern.lstrip("!").removeprefix("./").strip("/").removeprefix("**/")
        return any(fnmatchcase(str(path), pattern) for path in [file, *file.parents])

    wanted = [pattern for pattern in map(str, patterns) if not pattern.startswith("!")]
    unwanted = [pattern for pattern in map(str, patterns) if pattern.startswith("!")]
    return (any(map(fits, wanted)) if wanted else default) and not any(map(fits, unwanted))
