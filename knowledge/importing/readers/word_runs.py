"""The runs of a Word file that its readers would not see: hidden, tiny, struck out, or white on white."""

import re
from collections.abc import Iterator

from lxml.etree import QName, SubElement, _Element

OFF = {"0", "false", "off"}
NEARLY_WHITE = re.compile(r"(F[0-9A-F]){3}", re.IGNORECASE)
TINY = re.compile(r"[0-4]")  # in half points
RAISED = re.compile(r"[4-9]|[1-9]\d")  # in half points
LONGEST_STYLE_CHAIN = 20
BEHIND_THE_TEXT = "//*[@behindDoc='1' or @behindDoc='true' or contains(@style, 'z-index:-')]"


class Styles:
    def __init__(self, tree: _Element | None) -> None:
        self.by_id = {} if tree is None else {_value(style, "styleId"): style for style in tree.iter("{*}style")}

    def of(self, run: _Element) -> list[_Element]:
        """Where the run's looks may be set, the most particular first."""
        paragraph = next(run.iterancestors("{*}p"), None)
        return [run, *self.named_by(run, "{*}rPr/{*}rStyle"), *self.named_by(paragraph, "{*}pPr/{*}pStyle")]

    def named_by(self, element: _Element | None, path: str) -> Iterator[_Element]:
        """The element's style, and those that it is based on."""
        name = None if element is None else element.find(path)
        for _ in range(LONGEST_STYLE_CHAIN):
            if name is None or (style := self.by_id.get(_value(name))) is None:
                return
            yield style
            name = style.find("{*}basedOn")


def remove_unseen_runs(parts: dict[str, _Element]) -> None:
    styles = Styles(parts.get("word/styles.xml"))
    on_white_paper = not any(map(_colours_the_page, parts.values()))
    for run in [run for tree in parts.values() for run in tree.iter("{*}r")]:
        sources = styles.of(run)
        if any(_setting(sources, name, "off") not in OFF for name in ["vanish", "strike", "dstrike"]):
            run.getparent().remove(run)
        elif TINY.fullmatch(_setting(sources, "sz")) or (
            on_white_paper
            and NEARLY_WHITE.fullmatch(_setting(sources, "color"))
            and not _has_background(run, sources, styles)
        ):
            for text in run.findall("{*}t"):
                text.text = " "  # it took up room, so it keeps its neighbours apart


def mark_raised_runs(parts: dict[str, _Element]) -> None:
    """mammoth sees only a run's own superscript: not that of its style, and not text that was moved up."""
    styles = Styles(parts.get("word/styles.xml"))
    for looks in [looks for tree in parts.values() for looks in tree.iterfind(".//{*}r/{*}rPr")]:
        sources = styles.of(looks.getparent())
        moved_up = RAISED.fullmatch(_setting(sources, "position")) and len("".join(sources[0].itertext())) < 4
        if looks.find("{*}vertAlign") is None and (moved_up or _setting(sources, "vertAlign") == "superscript"):
            namespace = QName(looks).namespace
            SubElement(looks, QName(namespace, "vertAlign"), {QName(namespace, "val"): "superscript"})


def _setting(sources: list[_Element], name: str, default: str = "") -> str:
    found = (source.find(f"{{*}}rPr/{{*}}{name}") for source in sources)
    return next((_value(setting) for setting in found if setting is not None), default)


def _colours_the_page(tree: _Element) -> bool:
    """A page colour, or a shape such as a dark side bar. Which text lies over a shape, only Word can tell."""
    return _is_colour(_value(tree.find("{*}background"), "color")) or bool(tree.xpath(BEHIND_THE_TEXT))


def _has_background(run: _Element, sources: list[_Element], styles: Styles) -> bool:
    if _setting(sources, "highlight", "none") not in {"none", "white"} or list(run.iterancestors("{*}txbxContent")):
        return True
    shadings = [shading for part in [*sources, *run.iterancestors("{*}tc", "{*}tbl")] for shading in _shadings(part)]
    for paragraph in run.iterancestors("{*}p"):
        shadings += paragraph.findall("{*}pPr/{*}shd")
    for table in run.iterancestors("{*}tbl"):
        for style in styles.named_by(table, "{*}tblPr/{*}tblStyle"):
            shadings += style.iter("{*}shd")
    return any(_is_colour(_value(shading, "fill")) or _value(shading) == "solid" for shading in shadings)


def _shadings(element: _Element) -> list[_Element]:
    return [shading for kind in ["r", "p", "tc", "tbl"] for shading in element.findall(f"{{*}}{kind}Pr/{{*}}shd")]


def _is_colour(value: str) -> bool:
    return value not in {"", "auto"} and not NEARLY_WHITE.fullmatch(value)


def _value(element: _Element | None, attribute: str = "val") -> str:
    return "" if element is None else element.get(f"{{{QName(element).namespace}}}{attribute}", "")
