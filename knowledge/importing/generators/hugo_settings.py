"""Hugo's settings, and the addresses that follow from them."""

import re
from unicodedata import category

from knowledge.importing.generators.site import Fields, File, Site, at, is_on, listed, lowered, word

FORMATS = [".toml", ".yaml", ".yml", ".json"]
FILES = [name + suffix for name in ("hugo", "config") for suffix in FORMATS]


def read(site: Site) -> Fields:
    config = site.settings(next(filter(site.has, FILES), FILES[0]))
    for file in [*site.under("config/_default"), *site.under("config/production")]:
        if file.suffix in FORMATS:
            subject, _, language = file.stem.partition(".")
            found = site.settings(file)
            if subject in {"hugo", "config"}:
                config |= found
            elif subject == "languages" or not language:
                config[subject] = lowered(config.get(subject)) | ({language: found} if language else found)
    return config


def main_file(site: Site) -> File:
    return next(iter([*map(File, filter(site.has, FILES)), *site.under("config/_default")]), File(FILES[0]))


def introduction(config: Fields) -> list[str]:
    """What much-used themes put on a home page that has no file of its own."""
    language = at(config, "languages", word(config, "defaultcontentlanguage") or "en")
    params = lowered(config.get("params")) | lowered(at(language, "params"))
    author = params.get("author") or at(language, "author") or config.get("author")
    profile = word(params, "profilemode", "subtitle") if is_on(params, "profilemode", "enabled") else ""
    return [word(author, "headline"), word(author, "bio"), profile or word(params, "homeinfoparams", "content")]


def content_folders(config: Fields) -> dict[File, str]:
    """Each with its language, where the settings give one."""
    languages = lowered(config.get("languages"))
    own = {File(word(each, "contentdir")): code for code, each in languages.items() if word(each, "contentdir")}
    shared = File(word(config, "contentdir") or "content")
    return own if any(folder.is_relative_to(shared) for folder in own) else {shared: "", **own}


def is_ignored(file: File, config: Fields) -> bool:
    """Of each pattern only the plain pieces are looked for, in order: a site's own expression could take for ever."""
    for pattern in map(str, listed(config.get("ignorefiles"))):
        rest = f"/{file}\n"
        for piece in re.split(r"\.[*+]\??", pattern.replace("$", "\n").lstrip("^")):
            _, found, rest = rest.partition(piece.replace("\\", "")) if piece else ("", " ", rest)
            if not found:
                break
        else:
            return True
    return False


def route(path: File, fields: Fields, date: str, language: str, config: Fields) -> str:
    """`path` is the file's below the content folder, without suffixes."""
    default = word(config, "defaultcontentlanguage") or "en"
    in_folder = (language or default) != default or is_on(config, "defaultcontentlanguageinsubdir")
    prefix = f"/{language or default}" if in_folder else ""
    if url := word(fields, "url"):
        return url if url.startswith("/") else f"{prefix}/{url}"
    place = path.parent if path.name in {"index", "_index"} else path
    if not place.name:
        return f"{prefix}/"
    section, slug, title = place.parts[0], word(fields, "slug"), word(fields, "title")
    pattern = word(config, "permalinks", section) or word(config, "permalinks", "page", section)
    if path.name == "_index" or len(place.parts) == 1 or not pattern:
        pattern = "/:sections/:slugorfilename/"
    year, month, day = [*date.split("-"), "", ""][:3]
    values = {
        **dict.fromkeys(["slugorfilename", "slugorcontentbasename"], slug or place.name),
        **dict.fromkeys(["filename", "contentbasename"], place.name),
        **{"year": year, "month": month, "day": day, "2006": year, "01": month, "02": day},
        **{"sections": "/".join(place.parts[:-1]), "section": section, "slug": slug or title, "title": title},
    }
    found = re.sub(f":({'|'.join(values)})", lambda match: values[match[1]], pattern)
    found = "".join(sign for sign in "-".join(found.split()) if category(sign)[0] in "LMN" or sign in "./_+~#@-")
    found = re.sub("/+", "/", f"{prefix}/{found if is_on(config, 'disablepathtolower') else found.lower()}")
    if found.endswith(".html"):
        return found
    return found.rstrip("/") + (".html" if is_on(config, "uglyurls") and path.name != "_index" else "/")
