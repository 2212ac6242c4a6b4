"""Equations as one line of text, from a page's MathML or TeX and from Word's own notation."""

import re

from bs4 import BeautifulSoup, Tag
from lxml.etree import QName, _Element

from knowledge.text.raised import lowered, raised


def write_out_equations(soup: BeautifulSoup) -> None:
    """KaTeX, MathJax and Wikipedia hold each equation twice: drawn, and as MathML that is hidden from sight."""
    for math in soup.find_all("math"):
        whole = math.find_parent("mjx-container") or math.find_parent(class_=["katex", "mwe-math-element"]) or math
        if whole.parent:
            whole.replace_with(" ".join(_mathml(math).split()))
    for script in soup.find_all("script", type=re.compile("^math/tex")):
        script.replace_with(f"${(script.string or '').strip()}$")
    for picture in soup.find_all("img", alt=True, class_=["latex", "math", "tex", "ql-img-inline-formula"]):
        picture.replace_with(f"${str(picture['alt']).strip('$ ')}$")


def _mathml(element: Tag) -> str:
    if element.name in {"annotation", "annotation-xml", "mphantom"}:
        return ""
    parts = [_mathml(child) for child in element.find_all(True, recursive=False)]
    match element.name, parts:
        case _, []:
            return re.sub("[\u2061-\u2064]", "", element.get_text().strip() or " " * (element.name == "mspace"))
        case "mfrac", [above, below]:
            return _fraction(above, below)
        case "msup", [base, power]:
            return _scripts(base, "", power)
        case "msub" | "munder", [base, index]:
            return _scripts(base, index, "")
        case "msubsup" | "munderover", [base, index, power]:
            return _scripts(base, index, power)
        case "mroot", [base, degree]:
            return _root(base, degree)
        case "msqrt", _:
            return _root("".join(parts), "")
        case "mfenced", _:
            return f"{element.get('open', '(')}{', '.join(parts)}{element.get('close', ')')}"
    return {"mtable": "; ", "mtr": " "}.get(element.name, "").join(parts)


def office_equation(element: _Element) -> str:
    name = QName(element).localname
    if name == "t":
        return element.text or ""
    if name == "del":
        return ""
    children = [(QName(child).localname, office_equation(child)) for child in element.iterchildren("{*}*")]
    part = {"e": "", "sub": "", "sup": "", "num": "", "den": "", "deg": "", "lim": "", "fName": ""} | dict(children)
    match name:
        case "f":
            return _fraction(part["num"], part["den"])
        case "sSup" | "sSub" | "sSubSup" | "limLow":
            return _scripts(part["e"], part["sub"] or part["lim"], part["sup"])
        case "rad":
            return _root(part["e"], part["deg"])
        case "nary":
            return f"{_scripts(_sign(element, 'chr', '∫'), part['sub'], part['sup'])} {part['e']}"
        case "func":
            return f"{part['fName']} {part['e']}"
        case "d":
            inside = ", ".join(text for child, text in children if child == "e")
            return _sign(element, "begChr", "(") + inside + _sign(element, "endChr", ")")
    return {"m": "; ", "eqArr": "; ", "mr": " "}.get(name, "").join(text for _, text in children if text)


def _sign(element: _Element, name: str, default: str) -> str:
    setting = element.find(f"*/{{*}}{name}")
    return default if setting is None else next(iter(setting.values()), "")


def _fraction(above: str, below: str) -> str:
    return f"({_grouped(above)}/{_grouped(below)})"  # in brackets, or 1½ would read as 11/2


def _root(base: str, degree: str) -> str:
    return f"{raised(degree)}√{_grouped(base)}"


def _scripts(base: str, index: str, power: str) -> str:
    down = lowered(index, after="0") if index.isdecimal() else index and f"_{_grouped(index)}"
    up = raised(power) if raised(power) != power or power in "′″*" else f"^{_grouped(power)}"
    return base + down + up


def _grouped(text: str) -> str:
    return text if re.fullmatch(r"[\w.]*", text) else f"({text})"
