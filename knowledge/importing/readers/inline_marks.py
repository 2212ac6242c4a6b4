"""What HTML shows by position or by a control, and plain text would lose: footnotes, raised digits, checkboxes."""

import re

from bs4 import BeautifulSoup, Tag

from knowledge.text.raised import lowered, raised

NOTE_LABEL = re.compile(r"[\[(]?(\d{1,3}|[a-z]|[ivx]+|[*†‡]+)[\])]?")
NOTE_NAME = re.compile(r"fn|note|ftn", re.IGNORECASE)
NOTE_BLOCKS = ["li", "p", "div", "aside", "dd"]
SWITCH = re.compile(r"toggle|trigger|switch|menu|nav|collaps|accordion|modal", re.IGNORECASE)


def verbatim(markdown: str) -> Tag:
    """An element that the converter writes as it is given. Its text is for those who ask whether a cell is empty."""
    element = Tag(name="verbatim", attrs={"markdown": markdown})
    element.string = markdown
    return element


def write_out_checkboxes(soup: BeautifulSoup) -> None:
    """A box that opens a menu, or is a part of a form to send, says nothing about the author."""
    to_send = {id(box) for form in soup.find_all("form") if _can_be_sent(form) for box in form.find_all("input")}
    labels = {label["for"]: label for label in soup.find_all("label", attrs={"for": True})}
    for box in soup.find_all("input", type=re.compile("(?i)^(checkbox|radio)$")):
        if id(box) in to_send or SWITCH.search(f"{box.get('class')} {box.get('id')}") or box.has_attr("hidden"):
            continue
        for label in filter(None, [box.find_parent("label"), labels.get(str(box.get("id", "")))]):
            label.name = "span"
        box.replace_with(verbatim(" [x] " if box.has_attr("checked") else " [ ] "))
    for item in soup.find_all(True, attrs={"aria-checked": True, "role": "checkbox"}):
        item.insert(0, verbatim("[x] " if item["aria-checked"] == "true" else "[ ] "))
    for item in soup.find_all(True, attrs={"data-checked": ["true", "false"]}):  # rich-text editors
        if not item.find("verbatim"):
            item.insert(0, verbatim("[x] " if item["data-checked"] == "true" else "[ ] "))
    for box in soup.find_all(class_=["checkbox-on", "checkbox-off"]):  # Notion
        box.replace_with(verbatim("[x] " if "checkbox-on" in box["class"] else "[ ] "))


def _can_be_sent(form: Tag) -> bool:
    return bool(form.find(["button", "textarea"]) or form.find("input", type=["submit", "text", "email"]))


def write_out_footnotes(soup: BeautifulSoup) -> None:
    """Makes Markdown's footnotes of them. Each note gets the class `twin-note`, and goes to the end of the page."""
    links = soup.find_all("a", href=re.compile("#."))
    targets = {
        str(element[key]): element for key in ["name", "id"] for element in soup.find_all(True, attrs={key: True})
    }
    places = {id(element): place for place, element in enumerate(soup.find_all(True))} if links else {}
    notes: dict[int, tuple[int, Tag]] = {}
    for link in links:
        target = targets.get(str(link["href"]).partition("#")[2])
        if target is None or not _is_note_mark(link) or places[id(target)] < places[id(link)]:
            continue
        note = target if target.name in NOTE_BLOCKS else target.find_parent(NOTE_BLOCKS)
        if note is not None and not any(parent is note for parent in link.parents):
            number, _ = notes.setdefault(id(note), (len(notes) + 1, note))
            link.replace_with(verbatim(f"[^{number}]"))
    for number, note in notes.values():
        for back in note.find_all("a", href=re.compile("#.")):
            if NOTE_LABEL.fullmatch(text := back.get_text(strip=True)) or not any(map(str.isalnum, text)):
                back.extract()
        for block in note.find_all([*NOTE_BLOCKS, "ul", "ol", "br"]):
            block.name = "span"
            block.append(" ")
        note.name, note.attrs = "p", {"class": "twin-note"}
        note.insert(0, verbatim(f"[^{number}]: "))
        (soup.body or soup).append(note)
    for note in soup.find_all("span", class_=["sidenote", "marginnote", "footnote"]):
        note.insert(0, " (")
        note.append(")")


def _is_note_mark(link: Tag) -> bool:
    is_raised = link.find("sup") or (link.parent and link.parent.name == "sup")
    return bool(NOTE_LABEL.fullmatch(link.get_text(strip=True)) and (is_raised or NOTE_NAME.search(str(link["href"]))))


def write_out_raised(soup: BeautifulSoup) -> None:
    for element in reversed(soup.find_all(["sup", "sub"])):
        if not element.find("verbatim"):
            text, before = element.get_text(), element.previous_sibling
            after = before.get_text() if before else ""
            written = raised(text) if element.name == "sup" else lowered(text, after=after)
            if written != text:
                element.string = written
